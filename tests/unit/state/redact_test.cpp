#include "state/redact.hpp"

#include "support.hpp"

namespace belay {
namespace {

TEST(Redact, RemovesSecrets) {
  const std::string secret = "Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7";
  for (const char* form :
       {"sk-ant-@", "ghp_@", "xoxb-@", "hf_@", "AIza@", "export SERVICE_TOKEN=@", "DB_PASSWORD='@'",
        R"({"api_key": "@"})", R"({\"client_secret\":\"@\"})", "password: @", "--token @",
        "Authorization: Bearer @", "eyJhbGciOiJI.@.@",
        "-----BEGIN RSA PRIVATE KEY-----\n@\n-----END RSA PRIVATE KEY-----"}) {
    EXPECT_THAT(redact(replace_all(form, "@", secret)), testing::Not(testing::HasSubstr("Zq7")))
        << form;
  }
  for (const char* form : {"aws configure set aws_secret_access_key @/x",
                           "az login -u app -p @~x",
                           "password = @1x2y",
                           "aws_secret_access_key = /@",
                           "DB_PASSWORD: @",
                           "--password @",
                           "X-Api-Key: @",
                           "SECRET_KEY_BASE: @",
                           "ENV DB_PASSWORD @",
                           "DB_PASSWORD=$@!x",
                           R"({"pwd":"@"})",
                           R"({"auth": "@"})",
                           "Server=a;Pwd=@;",
                           "<password>@</password>",
                           "'password' => '@'",
                           "WITH PASSWORD '@'",
                           "DB_PASSWORD=ab&@",
                           R"(DB_PASSWORD="it's-@")",
                           R"({"password":"a\"@"})",
                           "npm config set _authToken @"}) {
    EXPECT_THAT(redact(replace_all(form, "@", "Correcthorse")),
                testing::Not(testing::HasSubstr("horse")))
        << form;
  }
  EXPECT_EQ(redact("https://" + secret + "@example.com"), "https://[redacted]@example.com");
  EXPECT_EQ(redact("postgres://me:a/b@db/x"), "postgres://me:[redacted]@db/x");
  EXPECT_EQ(redact("/a?token=a1b2&page=2"), "/a?token=[redacted]&page=2");
  EXPECT_EQ(redact(R"({"password": 12345678})"), R"({"password": [redacted]})");
  EXPECT_EQ(redact("postgres://me:p@ss@db/x"), "postgres://me:[redacted]@db/x");
}

TEST(Redact, LeavesOrdinaryText) {
  for (const char* text :
       {"max_tokens=100", "the task-list-of-many-long-things", "the token: it expires",
        "TOKEN=$GITHUB_TOKEN", "https://example.com:8080/a@b", "if (token == next)",
        "PASSWORD_FILE=/run/secrets/db", "TOKEN_URL=https://example.com/oauth",
        "SSH_PRIVATE_KEY=~/.ssh/id_ed25519", "SORT_KEY=created_at", R"(unexpected token: "}")",
        "f(token=token)", "Use bearer authentication here", "api_key = read_key(file)",
        "TOKEN=$token; make", "TOKEN=${TOKEN}", "PWD=/Users/Me", "set the password policy"}) {
    EXPECT_EQ(redact(text), text);
  }
}

}  // namespace
}  // namespace belay
