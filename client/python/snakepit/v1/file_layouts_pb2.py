# Generated from proto/file_layouts.txt.
TEXT = """

Point list
Interval list
Snake bare
Counter named
CounterSummary named
OutcomeCount named

DeathCount named
  cause dashes
  games

BotSpec
  name
  revision

Position
  snakes
  apples optional

Rules
  width
  height
  walls
  random_walls
  apple_count
  rival optional
  starve_steps
  max_steps optional
  start optional

Run
  rules_version
  rules
  bot
  seed_kind optional
  planned_games
  server_version optional
  name sparse
  *

GameResult
  index optional
  seed digits
  outcome from=score.outcome
  steps from=score.steps
  apples from=score.apples
  direction_changes from=score.direction_changes
  * from=score
  counters optional
  *
  error sparse
  apple_steps on_request
  walls on_request
  moves from=moves.moves moves on_request
  rival_moves from=moves.rival_moves moves on_request

game_row
  index
  seed
  outcome from=score.outcome
  steps from=score.steps
  apples from=score.apples
  direction_changes from=score.direction_changes
  apple_steps on_request
  moves from=moves.moves moves on_request
  rival_moves from=moves.rival_moves moves on_request

replay
  rules_version from=header.rules_version
  rules from=header.rules
  bot sparse
  origin from=header.origin sparse
  seed from=header.seed digits
  outcome from=header.score.outcome
  steps from=header.score.steps
  apples from=header.score.apples
  direction_changes from=header.score.direction_changes
  * from=header.score
  moves from=chunk.moves moves
  rival_moves from=chunk.rival_moves moves on_request

Pairing
  first
  second
  verdict
  decided_by
  explanation
  *

PairedGame
  seed digits
  *

BattleSnake
  body
  health

BattlePosition
  turn
  snakes
  food
  hazards

BattleRules
  mode
  map sparse
  width
  height
  seats
  minimum_food
  food_chance
  hazard_damage signed
  shrink_interval
  max_turns optional
  start optional
  *

BattleBot
  name from=spec.name
  revision from=spec.revision
  custom from=is_custom
  looks optional

Mistake
  turn
  played
  better
  proven
  kind dashes
  *
  test sparse

SeatEnding
  place
  cause dashes
  *

SprtBounds
  elo0
  elo1

Latency
  moves
  total_micros
  max_micros

MissedMoves
  late
  failed
  error

MoveNote
  seat
  turn
  micros
  text sparse
  is_inferred sparse

CellContents
  x
  y
  has_food sparse
  hazards sparse

MapChange
  cells sparse
  snake sparse

BattleRun
  rules_version
  rules
  bots
  seed_kind optional
  planned_games
  games_per_seed
  sprt optional
  server_version optional
  field_size sparse
  *

BattleResult
  index optional
  seed digits
  turns
  *
  seats from=seats.bot
  places from=seats.place
  causes from=seats.cause dashes optional
  lengths from=seats.length
  latencies from=seats.latency optional
  missed_moves from=seats.missed_moves optional
  * from=seats
  moves from=seats.moves moves on_request
  notes sparse

battler_row
  wins
  draws
  losses
  elo
  elo_low from=elo_interval.low
  elo_high from=elo_interval.high
  verdict

BattleReplay
  rules_version
  rules
  origin sparse
  seed digits
  bots from=seats.bot
  places from=seats.place
  missed_moves from=seats.missed_moves optional
  moves from=seats.moves moves
  notes sparse
  changes sparse

solo_entry
  rank nonzero
  name
  user
  games
  best_rank nonzero
  worst_rank nonzero
  id nonzero
  built_in from=built_in.name
  is_active
  filled from=solo.filled
  fill_rate from=solo.fill_rate
  fill_rate_low from=solo.fill_rate_interval.low
  fill_rate_high from=solo.fill_rate_interval.high
  apples from=solo.apples
  apples_low from=solo.apples_interval.low
  apples_high from=solo.apples_interval.high
  steps from=solo.steps
  steps_low from=solo.steps_interval.low
  steps_high from=solo.steps_interval.high
  forfeits from=solo.forfeits

ladder_entry
  rank nonzero
  name
  user
  games
  best_rank nonzero
  worst_rank nonzero
  id nonzero
  built_in from=built_in.name
  is_active
  wins from=ladder.wins
  draws from=ladder.draws
  losses from=ladder.losses
  elo from=ladder.elo
  elo_low from=ladder.elo_interval.low
  elo_high from=ladder.elo_interval.high
  missed_moves from=ladder.missed_moves
  elo_floor from=ladder.elo_floor

final_entry
  rank nonzero
  name
  user
  games
  id nonzero
  built_in from=built_in.name
  points from=final.points
  wins from=final.wins
  draws from=final.draws
  losses from=final.losses
  forfeits from=final.forfeits
  missed_moves from=final.missed_moves
"""
