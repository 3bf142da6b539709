"""Search and recall with a model. No query here shares a word with its answer."""

import fcntl
import json
import sqlite3

import pytest

from rig import HookSession, wait_until
from rig.embedding import install_model, link_model, model_file
from rig.memory_client import outside_frames
from rig.small_models import save_small_model

RECORDS = {
    "certificate": "Renew the expired security certificate of the web server",
    "database": "Restore the database from a backup copy after losing data",
    "images": "Compress pictures and photos to make the page load faster",
    "password": "Change a user's forgotten password and unlock the account",
    "translation": "Translate the interface into a new language with a dictionary",
}
RUSSIAN = "Восстановить базу данных из резервной копии после потери данных"
QUERIES = {
    RUSSIAN: "database",
    "Zmień zapomniane hasło użytkownika i odblokuj konto": "password",
    "压缩图片和照片，让页面加载更快": "images",
    "shrink photographs": "images",
}


@pytest.fixture
def filled(memory, converted_model):
    link_model(memory.sandbox, converted_model)
    for slug, title in RECORDS.items():
        add(memory, slug, title)
    return memory


def add(memory, slug, title, *options):
    memory.run("add", title, "--slug", slug, "--body", f"{title}.", "--force", *options)


def search(memory, query, *options):
    return [hit["slug"] for hit in json.loads(memory.run("search", "--json", *options, query))]


def recalled(memory, prompt=RUSSIAN):
    return HookSession(memory.sandbox, "claude", cwd=memory.cwd).prompt(prompt).to_model


def vector_files(memory):
    return list(model_file(memory.sandbox).parent.glob("memory-vectors/*"))


def own_vectors(memory):
    [own] = [file for file in vector_files(memory) if file.stem != "global" and not file.suffix]
    return own


def test_search_finds_other_words_and_languages(filled):
    for query, slug in QUERIES.items():
        assert search(filled, query)[0] == slug
        assert RECORDS[slug] in filled.call("mem_search", query=query, limit=1)


def test_search_still_finds_nothing_when_nothing_is_near(filled):
    assert search(filled, "giraffe") == []


def test_a_word_that_the_model_cannot_know_still_decides(filled):
    add(filled, "code", "Error E4012 from zqxv")
    add(filled, "other", "Error E4013 from zqxv")
    assert search(filled, "E4012 error")[0] == "code"
    assert search(filled, "E4013 error")[0] == "other"


def test_a_prompt_recalls_by_meaning_and_says_so(filled, session):
    shown = session.prompt(RUSSIAN).to_model
    assert "[database]" in shown
    assert "[password]" not in shown
    assert "database (by meaning)" in session.sandbox.belay("why").stdout


def test_other_prompts_recall_nothing(filled):
    for prompt in ("Какая завтра будет погода в Москве?", "Book a table for two", "база данных"):
        assert recalled(filled, prompt) == ""


def test_another_project_sees_only_global_records(filled):
    elsewhere = filled.elsewhere()
    add(elsewhere, "own", "Water the office plants")
    assert "database" not in search(elsewhere, RUSSIAN)
    assert recalled(elsewhere) == ""
    add(filled, "shared", RECORDS["database"], "--global")
    assert search(elsewhere, RUSSIAN)[0] == "shared"
    assert "[shared]" in recalled(elsewhere)


def test_vectors_cannot_lead_to_another_projects_records(filled):
    own = own_vectors(filled)
    own.with_name("global").write_bytes(own.read_bytes())
    elsewhere = filled.elsewhere()
    add(elsewhere, "own", "Water the office plants")
    assert "database" not in search(elsewhere, RUSSIAN)
    assert recalled(elsewhere) == ""


def test_a_hit_by_meaning_is_data_until_it_is_approved(filled):
    for shown in (recalled(filled), filled.call("mem_search", query=RUSSIAN)):
        assert "Restore" in shown
        assert "Restore" not in outside_frames(shown)
    filled.as_owner("trust", "--yes", "database")
    assert "Restore" in outside_frames(recalled(filled))


def test_filters_and_approval_rank_hits_by_meaning_too(filled):
    add(filled, "twin", RECORDS["database"], "--kind", "reference")
    assert search(filled, RUSSIAN, "--kind", "reference") == ["twin"]
    add(filled, "triplet", RECORDS["database"])
    filled.as_owner("trust", "--yes", "triplet")
    assert search(filled, RUSSIAN)[0] == "triplet"


def test_an_edited_or_forgotten_record_loses_its_old_meaning(filled):
    filled.run("edit", "database", "--title", "Water the plants", "--body", "Twice a week.")
    assert recalled(filled) == ""
    assert search(filled, "поливать растения")[0] == "database"
    filled.run("forget", "database")
    assert search(filled, "поливать растения") == []


def test_a_vector_counts_only_for_the_text_that_it_was_made_from(filled):
    with sqlite3.connect(model_file(filled.sandbox).with_name("memory.db")) as database:
        database.execute("UPDATE records SET updated = updated + 1")
    database.close()
    assert recalled(filled) == ""


def test_erasing_a_record_erases_its_vector(filled):
    own = own_vectors(filled)
    filled.as_owner("erase", "--yes", "database")
    assert not own.exists()
    assert search(filled, "shrink photographs")[0] == "images"


def test_a_hook_leaves_embedding_to_a_process_that_it_does_not_wait_for(filled):
    own_vectors(filled).rename(filled.sandbox.root / "old")
    [lock] = [file for file in vector_files(filled) if file.stem != "global"]
    with lock.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "[database]" in recalled(filled, RECORDS["database"])
        assert recalled(filled) == ""
    wait_until(lambda: "[database]" in recalled(filled))


def test_embedding_that_was_cut_off_is_taken_up_again(filled):
    own = own_vectors(filled)
    before = own.read_bytes()
    add(filled, "plants", "Water the office plants")
    own.write_bytes(before)
    own.with_suffix(".unfinished").touch()
    assert search(filled, "поливать растения")[0] == "plants"


def test_installing_embeds_what_is_already_there(memory, model_directory):
    link_model(memory.sandbox, None)
    add(memory, "database", RECORDS["database"])
    assert search(memory, RUSSIAN) == []
    install_model(memory.sandbox, model_directory)
    assert "[database]" in recalled(memory)


def test_removing_the_model_leaves_words_and_no_vectors(filled):
    assert filled.sandbox.belay("model", "remove").returncode == 0
    assert (search(filled, RUSSIAN), recalled(filled)) == ([], "")
    assert search(filled, "backup") == ["database"]
    assert vector_files(filled) == []


def test_another_models_vectors_are_made_again(filled, converted_model):
    folder = save_small_model(filled.sandbox.root / "small", RECORDS.values(), dimensions=256)
    install_model(filled.sandbox, folder)
    assert "[database]" in recalled(filled, RECORDS["database"])
    link_model(filled.sandbox, converted_model)
    assert search(filled, RUSSIAN)[0] == "database"
    assert "[database]" in recalled(filled)


def test_damaged_vectors_are_made_again(filled):
    for file in vector_files(filled):
        file.write_bytes(file.read_bytes()[:-3])
    assert search(filled, RUSSIAN)[0] == "database"
