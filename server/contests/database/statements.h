// Shorthands for the SQL statements of this folder.

#ifndef SNAKEPIT_SERVER_CONTESTS_DATABASE_STATEMENTS_H_
#define SNAKEPIT_SERVER_CONTESTS_DATABASE_STATEMENTS_H_

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/VariadicBind.h>

namespace snakepit::contests {

template <typename... Values>
void Execute(SQLite::Database& sqlite, const char* sql,
             const Values&... values) {
  SQLite::Statement statement(sqlite, sql);
  SQLite::bind(statement, values...);
  statement.exec();
}

}  // namespace snakepit::contests

#endif  // SNAKEPIT_SERVER_CONTESTS_DATABASE_STATEMENTS_H_
