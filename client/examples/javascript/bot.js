// Cells are [x, y]. [0, 0] is top left, and y grows downward.

// Called for each step. Returns "up", "right", "down" or "left".
export function move(state) {
  const [x, y] = state.head;
  const [appleX, appleY] = state.apples[0] ?? state.head;
  const gain = {
    up: y - appleY,
    right: appleX - x,
    down: appleY - y,
    left: x - appleX,
  };
  // These do not die at once. But can they lead into a trap?
  const moves = state.safe_moves;
  moves.sort((one, other) => gain[other] - gain[one]);
  return moves[0] ?? "up";
}
