#include <SQLiteCpp/Database.h>

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/storage/database.h"
#include "tests/support/support.h"
#include "tests/support/temporary_folder.h"

namespace snakepit {
namespace {

class DatabaseTest : public testing::Test {
 protected:
  // Each migration leaves its mark, so the text shows which ran, in what order.
  static Schema SchemaOfVersion(size_t version) {
    std::vector<std::string> migrations = {
        "CREATE TABLE notes (text TEXT UNIQUE); INSERT INTO notes VALUES ('1')",
        "UPDATE notes SET text = text || '2'",
        "UPDATE notes SET text = text || '3'"};
    migrations.resize(version);
    return {"notes", migrations};
  }

  absl::StatusOr<std::unique_ptr<Database>> Open(const Schema& schema) {
    return Database::Open(folder_.get(), schema);
  }

  static std::string Text(Database& database) {
    std::string text;
    const absl::Status status = database.Read([&](SQLite::Database& sqlite) {
      text =
          sqlite.execAndGet("SELECT group_concat(text) FROM notes").getString();
      return absl::OkStatus();
    });
    return status.ok() ? text : Message(status);
  }

  TemporaryFolder folder_;
};

TEST_F(DatabaseTest, ANewFileGetsAllMigrationsInOrder) {
  EXPECT_EQ(Text(*Must(Open(SchemaOfVersion(3)))), "123");
}

TEST_F(DatabaseTest, AnOlderFileGetsOnlyThoseThatItLacks) {
  EXPECT_EQ(Text(*Must(Open(SchemaOfVersion(1)))), "1");
  EXPECT_EQ(Text(*Must(Open(SchemaOfVersion(3)))), "123");
  EXPECT_EQ(Text(*Must(Open(SchemaOfVersion(3)))), "123");
}

TEST_F(DatabaseTest, ANewerFileIsRefused) {
  Must(Open(SchemaOfVersion(3)));
  EXPECT_THAT(Message(Open(SchemaOfVersion(2)).status()),
              testing::HasSubstr("notes.db: its schema has version 3"));
}

TEST_F(DatabaseTest, AFailedMigrationUndoesThoseBeforeIt) {
  Must(Open(SchemaOfVersion(1)));
  Schema broken = SchemaOfVersion(2);
  broken.migrations.emplace_back("DROP TABLE missing");
  EXPECT_THAT(Message(Open(broken).status()), testing::HasSubstr("missing"));
  EXPECT_EQ(Text(*Must(Open(SchemaOfVersion(1)))), "1");
}

TEST_F(DatabaseTest, AnyErrorUndoesAChangeButOnlySqlitesAreCounted) {
  const auto database = Must(Open(SchemaOfVersion(1)));
  EXPECT_EQ(database->Change([](SQLite::Database& sqlite) {
    sqlite.exec("DELETE FROM notes");
    return absl::NotFoundError("no");
  }),
            absl::NotFoundError("no"));
  EXPECT_EQ(database->failed_changes(), 0);
  EXPECT_TRUE(absl::IsAborted(database->Change([](SQLite::Database& sqlite) {
    sqlite.exec(
        "INSERT INTO notes VALUES ('2'); INSERT INTO notes VALUES ('1')");
    return absl::OkStatus();
  })));
  EXPECT_EQ(database->failed_changes(), 1);
  EXPECT_EQ(Text(*database), "1");
}

TEST_F(DatabaseTest, StoresShareAFolderButServersDoNot) {
  const auto notes = Must(Open(SchemaOfVersion(1)));
  Schema other = SchemaOfVersion(2);
  other.name = "other";
  EXPECT_EQ(Text(*Must(Open(other))), "12");
  EXPECT_EQ(Text(*notes), "1");
  EXPECT_TRUE(
      absl::IsUnavailable(DataFolder::Lock(folder_.get().path()).status()));
}

}  // namespace
}  // namespace snakepit
