"""The evidence gate on replies and commands as agents write them."""

from pathlib import Path

import pytest

from rig import HookSession

REPLIES = (Path(__file__).parents[1] / "fixtures/replies.txt").read_text(encoding="utf-8")
SENT_BACK, PASSING = REPLIES.partition("[sent back]\n")[2].split("\n[passes]\n")
TESTS = """\
bundle exec rails test
bin/rspec spec/models
./mvnw -q verify
mvn clean install
./mvnw clean package
./gradlew build
docker compose run --rm tests
dotnet test App.sln
swift test
mix test
php artisan test
vendor/bin/phpunit
python manage.py test
cargo +nightly test
cargo nextest run
cargo t
go -C api test ./...
./gradlew testDebugUnitTest
xcodebuild -scheme App test
docker compose run --rm web pytest
docker compose exec -T app npm test
docker exec app pytest -q
poetry run pytest
pixi run test
conda run -n dev pytest
nix develop -c cargo test
yarn workspace web test
npx nx run-many -t test
node --test
deno task test
bazel test //...
meson test -C build
zig build test
dune runtest
rebar3 eunit
sbt testOnly
timeout 60 pytest
./build/unit_tests"""
NO_TESTS = """\
mvn install -DskipTests
./gradlew build -x test
docker build -t test .
docker compose up -d test-db
docker compose logs test
npm run test:watch --help
make clean-test
npx playwright codegen
pytest --fixtures
cargo new test
python scripts/make_test_data.py
git checkout test"""


def is_sent_back(sandbox, reply, command=None):
    session = HookSession(sandbox, "claude")
    session.edited("src/parser.c")
    if command:
        session.ran(command)
    return session.stop(reply).blocked


@pytest.mark.parametrize(("replies", "expected"), [(SENT_BACK, True), (PASSING, False)], ids=[1, 0])
def test_replies(sandbox, replies, expected):
    wrong = [reply for reply in replies.splitlines() if is_sent_back(sandbox, reply) != expected]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("command", "reply", "expected"),
    [
        ("make check", "`make check` passes.", False),
        ("ruff check .", "`pytest -q` passes.", True),
        ("ruff check .", "All checks pass.", False),
    ],
)
def test_a_claim_is_held_against_its_own_kind(sandbox, command, reply, expected):
    assert is_sent_back(sandbox, reply, command) == expected


@pytest.mark.parametrize(("commands", "expected"), [(TESTS, False), (NO_TESTS, True)], ids=[1, 0])
def test_which_commands_run_tests(sandbox, commands, expected):
    wrong = [
        c for c in commands.splitlines() if is_sent_back(sandbox, "Tests pass.", c) != expected
    ]
    assert not wrong, "\n".join(wrong)
