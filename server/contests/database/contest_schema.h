// The tables of contests.db, which docs/formats.md describes.

#ifndef SNAKEPIT_SERVER_CONTESTS_DATABASE_CONTEST_SCHEMA_H_
#define SNAKEPIT_SERVER_CONTESTS_DATABASE_CONTEST_SCHEMA_H_

#include "server/storage/database.h"

namespace snakepit::contests {

// There are no foreign keys, since a deleted contest's rows go a few at a time.
inline Schema ContestSchema() {
  constexpr char kVersion1[] = R"(
CREATE TABLE contests (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  link TEXT NOT NULL,
  settings BLOB NOT NULL,
  creation_time INTEGER NOT NULL,
  is_closed INTEGER NOT NULL DEFAULT 0,
  replay_bytes INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE entries (
  contest INTEGER NOT NULL,
  id INTEGER NOT NULL,
  owner TEXT NOT NULL,
  user TEXT NOT NULL,
  name TEXT NOT NULL,
  built_in TEXT NOT NULL,
  revision INTEGER NOT NULL,
  color TEXT NOT NULL,
  head TEXT NOT NULL,
  tail TEXT NOT NULL,
  creation_time INTEGER NOT NULL,
  secret TEXT NOT NULL,
  PRIMARY KEY (contest, id)
) WITHOUT ROWID;
CREATE TABLE seats (
  contest INTEGER NOT NULL,
  game INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  entry INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  end_time INTEGER NOT NULL,
  turns INTEGER NOT NULL,
  ending TEXT NOT NULL,
  number INTEGER,
  apples INTEGER,
  direction_changes INTEGER,
  place INTEGER,
  length INTEGER,
  late INTEGER,
  failed INTEGER,
  PRIMARY KEY (contest, game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_entry ON seats (contest, entry, game);
CREATE UNIQUE INDEX solo_games ON seats (contest, entry, number)
  WHERE number IS NOT NULL;
CREATE TABLE moves (
  contest INTEGER NOT NULL,
  game INTEGER NOT NULL,
  snake INTEGER NOT NULL,
  count INTEGER NOT NULL,
  packed BLOB NOT NULL,
  PRIMARY KEY (contest, game, snake)
);
)";
  constexpr char kVersion2[] = R"(
ALTER TABLE contests ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE seats ADD COLUMN has_left INTEGER;
ALTER TABLE seats ADD COLUMN final INTEGER;
ALTER TABLE entries ADD COLUMN given_name TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN is_removed INTEGER NOT NULL DEFAULT 0;
CREATE TABLE finals (
  contest INTEGER NOT NULL,
  number INTEGER NOT NULL,
  is_bracket INTEGER NOT NULL,
  games INTEGER NOT NULL,
  wait_seconds INTEGER NOT NULL,
  games_at_once INTEGER NOT NULL,
  entries TEXT NOT NULL,
  secret TEXT NOT NULL,
  is_called_off INTEGER NOT NULL,
  PRIMARY KEY (contest, number)
) WITHOUT ROWID;
CREATE TABLE bars (
  contest INTEGER NOT NULL,
  owner TEXT NOT NULL,
  PRIMARY KEY (contest, owner)
) WITHOUT ROWID;
CREATE TABLE acts (
  id INTEGER PRIMARY KEY,
  contest INTEGER NOT NULL,
  time INTEGER NOT NULL,
  organizer TEXT NOT NULL,
  description TEXT NOT NULL
);
)";
  return {"contests", {kVersion1, kVersion2}};
}

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_DATABASE_CONTEST_SCHEMA_H_
