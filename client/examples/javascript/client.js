// Scores a bot over a WebSocket, with no gRPC: `npm install`, then `node client.js ws://HOST:PORT`.

import WebSocket from "ws";

const SIZE = 10;
const STEPS = { U: [0, -1], R: [1, 0], D: [0, 1], L: [-1, 0] };
const cellOf = ({ x = 0, y = 0 }) => [x, y]; // The JSON leaves out a zero.
const moved = ([x, y], move) => [x + STEPS[move][0], y + STEPS[move][1]];
const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
let [body, apple] = [[], []];

function chooseMove() {
  const isSafe = (to) => to.every((at) => at >= 0 && at < SIZE) && body.slice(0, -1).every((own) => distance(own, to));
  const cost = (move) => (isSafe(moved(body[0], move)) ? distance(moved(body[0], move), apple) : 2 * SIZE);
  return Object.keys(STEPS).sort((a, b) => cost(a) - cost(b))[0];
}

const socket = new WebSocket(`${process.argv[2]}/api/Play`);
socket.onopen = () => {
  if (process.env.SNAKEPIT_TOKEN) socket.send(`Bearer ${process.env.SNAKEPIT_TOKEN}`);
  socket.send(JSON.stringify({ start: { bots: [{ name: "client.js" }], rules: { width: SIZE, height: SIZE } } }));
};
socket.onmessage = ({ data }) => {
  const { response: { turns = [], results: { summary } = {} } = {}, error } = JSON.parse(data);
  if (error) throw new Error(error.message);
  if (summary) console.log(`${summary.games} games, ${summary.apples.mean} apples on average`);
  for (const { game, start, delta } of turns) {
    if ((start ?? delta).score.outcome !== "OUTCOME_IN_PROGRESS") continue;
    body = start?.position.snakes[0].body.map(cellOf) ??
      [moved(body[0], delta.snakes[0].moves), ...body].slice(0, delta.snakes[0].length);
    apple = (start?.position.apples ?? delta.applesAdded)?.map(cellOf)[0] ?? apple;
    socket.send(JSON.stringify({ answers: [{ game, moves: chooseMove() }] }));
  }
};
