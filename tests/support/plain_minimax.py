"""Standard duels without new food, written apart from the engine, to check what reviews prove."""

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def position_of(request):
    """The board's side, its food, and each snake's body and health, "you" first."""

    def cells(items):
        return tuple((cell["x"], cell["y"]) for cell in items)

    board = request["board"]
    snakes = sorted(board["snakes"], key=lambda snake: snake["id"] != request["you"]["id"])
    return board["width"], cells(board["food"]), [(cells(s["body"]), s["health"]) for s in snakes]


def play(position, moves):
    """Returns the next position, and whether each snake lives."""
    side, food, snakes = position
    moved = []
    for (body, health), move in zip(snakes, moves, strict=True):
        head = (body[0][0] + STEPS[move][0], body[0][1] + STEPS[move][1])
        body = (head, *body[:-1])
        moved.append(((*body, body[-1]), 100) if head in food else (body, health - 1))
    stays = [hp > 0 and 0 <= min(body[0]) <= max(body[0]) < side for body, hp in moved]
    lives = []
    for seat, (body, _) in enumerate(moved):
        other = moved[1 - seat][0] if stays[1 - seat] else ()
        is_beaten = other[:1] == body[:1] and len(other) >= len(body)
        lives.append(stays[seat] and body[0] not in body[1:] + other[1:] and not is_beaten)
    heads = [body[0] for body, _ in moved]
    return (side, tuple(cell for cell in food if cell not in heads), moved), lives


def is_forced(position, move, turns):
    """Whether the rival can force the first snake's death within so many turns of that move."""
    (own, _), (rival, _) = position[2]

    def nearness(reply):
        return sum(abs(rival[0][i] + STEPS[reply][i] - own[0][i]) for i in (0, 1))

    for reply in sorted(STEPS, key=nearness):
        after, (lives, rival_lives) = play(position, (move, reply))
        if not lives:
            return True
        if rival_lives and turns > 1 and all(is_forced(after, m, turns - 1) for m in STEPS):
            return True
    return False


def confirms(loss, request, most_turns):
    """Whether a proven loss holds, or None if its proof is longer than `most_turns`."""
    position, turns = position_of(request), len(loss.line[0])
    if any(is_forced(position, move, min(turns + 1, most_turns)) for move in loss.better):
        return False
    return is_forced(position, loss.played, turns) if turns <= most_turns else None
