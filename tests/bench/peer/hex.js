// boardgame.io's MCTSBot plays Hex by the rules of docs/examples/hex, for ../search.py.
// Each line of input has a size, the cells taken so far, and a number of playouts or of seconds.
// Each line of output has the bot's cell and the seconds that it took, or else the game's winner.
const { createInterface } = require('node:readline');
const { MCTSBot } = require('boardgame.io/ai');
const { CreateGameReducer, InitializeGame } = require('boardgame.io/internal');

const STEPS = [[0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1]];

function hex(size) {
  const cells = [...Array(size * size).keys()];
  const inside = (n) => n >= 0 && n < size;
  const neighbours = cells.map((cell) =>
    STEPS.map(([dx, dy]) => [(cell % size) + dx, Math.floor(cell / size) + dy])
      .filter((point) => point.every(inside))
      .map(([x, y]) => y * size + x),
  );

  function joins(stones, start) {
    const chain = new Set([start]);
    for (const cell of chain) {
      for (const next of neighbours[cell]) if (stones[next] === stones[start]) chain.add(next);
    }
    const lines = [...chain].map((n) => (stones[start] === '0' ? Math.floor(n / size) : n % size));
    return lines.includes(0) && lines.includes(size - 1);
  }

  // The stones are a string, and a move returns a new state, so Immer has little to track.
  function place({ G, playerID }, cell) {
    const before = G.stones;
    const stones = before.slice(0, cell) + playerID + before.slice(cell + 1);
    return { stones, winner: joins(stones, cell) ? playerID : null };
  }

  const placings = cells.map((cell) => ({ move: 'place', args: [cell] }));
  return {
    setup: () => ({ stones: '.'.repeat(cells.length), winner: null }),
    moves: { place },
    turn: { minMoves: 1, maxMoves: 1 },
    endIf: ({ G }) => (G.winner ? { winner: G.winner } : undefined),
    disableUndo: true,
    ai: { enumerate: (G) => placings.filter((_, cell) => G.stones[cell] === '.') },
  };
}

async function answer({ size, cells, playouts, seconds }) {
  const game = hex(size);
  const reducer = CreateGameReducer({ game });
  let state = InitializeGame({ game, numPlayers: 2 });
  for (const cell of cells) {
    const payload = { type: 'place', args: [cell], playerID: state.ctx.currentPlayer };
    state = reducer(state, { type: 'MAKE_MOVE', payload });
  }
  if (state.ctx.gameover) return { winner: Number(state.ctx.gameover.winner) };
  const began = performance.now();
  const spent = () => (performance.now() - began) / 1000;
  const bot = new MCTSBot({
    game,
    enumerate: game.ai.enumerate,
    iterations: playouts ?? Infinity,
    playoutDepth: size * size,
    // The bot has no clock. It calls this after every 25 playouts, so it runs a little over time.
    iterationCallback() {
      if (spent() >= seconds) bot.iterationCounter = Infinity;
    },
  });
  const { action } = await bot.play(state, state.ctx.currentPlayer);
  return { cell: action.payload.args[0], seconds: spent() };
}

(async () => {
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await answer(JSON.parse(line))));
  }
})();
