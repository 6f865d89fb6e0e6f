// The pages of a contest: its card on the front page, its standings, its games and an entry.
// `path` is always the contest's address, which holds its name or its link.

const GAMES_REFRESH_MS = 4000;

const shellWord = (text) => (/^\w[\w.-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
const command = (text) => element("code", { class: "command" }, text);

// The page cannot know at which port the server's API is published.
const entryCommand = ({ settings: { name, ladder } }) => command(
  `snakepit contest ${ladder ? "join" : "submit"} ${shellWord(name)} bot.py --server ${location.hostname}:PORT`);

function contestCard(contest) {
  const { settings, entries = 0, games, isClosed } = contest;
  return link(contestPath(settings.name), [
    element("div", { class: "title" }, element("h3", {}, element("bdi", {}, settings.name)), contestChip(contest)),
    element("p", { class: "muted" }, describeContest(contest)),
    element("p", {}, dotted(counted(entries, "entry", "entries"), counted(figure(games), "game"),
      settings.closingTime && !isClosed && `closes ${dateOf(settings.closingTime)}`)),
  ], "card contest");
}

function contestsPart(contests, isOpenToAll) {
  const openFirst = [...contests].sort((one, other) => figure(one.isClosed) - figure(other.isClosed));
  return element("section", { class: "stack" }, element("h2", {}, "Contests"), contests.length > 0
    ? element("div", { class: "contests" }, openFirst.map(contestCard))
    : element("div", { class: "card" }, isOpenToAll
      ? emptyState("No contest yet", element("p", { class: "muted" }, "Open one, and its standings appear here:"),
        command("snakepit contest create league --mode standard"))
      : emptyState("No contest is public", element("p", { class: "muted" }, "Ask your organizer for the link to yours."))));
}

// What happened, as a chip and a few words. With `entryId`, from that entry's side.
function gameOutcome({ isLive, seats, turns, score }, entryId) {
  if (isLive) return [liveChip(), null];
  if (score) return [outcomeChip(outcomeOf(score)), dotted(counted(figure(score.apples), "apple"), counted(figure(turns), "step"))];
  const own = seats.find(({ entry }) => entry === entryId);
  const isDraw = seats.filter(({ place }) => place === 1).length > 1;
  const ownChip = () => {
    if (own.place === 1) return isDraw ? chip("open", "draw") : chip("good", "won");
    return chip("bad", seats.length > 2 ? ordinal(own.place) : "lost");
  };
  return [own ? ownChip() : isDraw && chip("open", "draw"), dotted(counted(figure(turns), "turn"), DEATH_WORDS[own?.cause])];
}

function gameItem(path, game, entryId) {
  const [badge, words] = gameOutcome(game, entryId);
  const others = game.seats.filter(({ entry }) => entry !== entryId).sort((one, other) => figure(one.place) - figure(other.place));
  const names = others.map(({ name, place }, i) => [(i > 0 || entryId) && muted(i > 0 ? " vs " : "vs "),
    element("bdi", { class: place === 1 && !entryId && "winner" }, name)]);
  const content = [
    element("div", {}, element("span", { class: "players" }, names.length > 0 ? names : `Game ${grouped(figure(game.id))}`),
      element("small", {}, dotted(words, game.endTime && dateOf(game.endTime), !game.isLive && !game.hasReplay && "no replay is kept"))),
    badge,
  ];
  const href = `${path}/games/${game.id}${game.isLive ? "/live" : ""}`;
  return element("li", {}, game.isLive || game.hasReplay ? link(href, content) : element("div", {}, content));
}

async function loadGames(path, request) {
  const { games: [{ liveGames = [], games = [], nextPageToken }] } =
    await loadFeed(`${path}/games?request=${encodeURIComponent(JSON.stringify(request))}`);
  return { liveGames, games, nextPageToken };
}

// All the games of a contest or an entry, a page at a time.
async function gamesCard(path, entry) {
  const list = element("ul", { class: "games columns" });
  let pageToken;
  const more = button(() => addPage().catch(showProblem), "Show more");
  async function addPage() {
    more.disabled = true;
    const { liveGames, games, nextPageToken } = await loadGames(path, { entry, pageSize: 30, pageToken });
    list.append(...[...liveGames, ...games].map((game) => gameItem(path, game, entry)));
    pageToken = nextPageToken;
    Object.assign(more, { disabled: false, hidden: !pageToken });
  }
  await addPage();
  return card("Games", list.hasChildNodes() ? "The newest come first. Each opens as a replay." : "None has been played yet.", list, more);
}

// Runs `refresh` again and again while the page is in view. A failure leaves what is shown.
async function keepFresh(refresh) {
  for (;;) {
    if (document.hidden) await visibilityChange();
    await refresh().catch((error) => { if (!(error instanceof FeedError)) throw error; });
    await sleep(GAMES_REFRESH_MS);
  }
}

function standingsFootnote({ settings }) {
  const anchor = settings.builtIn?.bots?.[0];
  return (settings.ladder
    ? `Ratings are Elo points above ${splitBotName(anchor.name).name}, with 95% intervals. `
    : "Each user's latest entry counts: by filled boards, then apples, then fewer steps. An unplayed game counts as lost. ") +
    "The small numbers under a rank span the bots that it cannot yet be told apart from.";
}

function contestFacts(contest) {
  const { settings, entries = 0, games, isClosed } = contest;
  return dotted(describeContest(contest), counted(entries, "entry", "entries"), counted(figure(games), "game"),
    settings.closingTime && !isClosed && `closes ${dateOf(settings.closingTime)}`);
}

async function showContestPage(path) {
  const table = new StandingsTable(path);
  const [top, invitation, recent] = [element("div"), element("section", { class: "card" }), element("ul", { class: "games" })];
  const nobody = element("p", { class: "empty muted" }, "Nobody has entered yet.");
  let latest = null;
  let gamesListed = null;
  const refreshGames = async () => {
    const { games: finished, liveGames: live } = latest.contest;
    if (gamesListed === `${finished} ${live}` || recent.matches(":focus-within")) return;
    const { liveGames, games } = await loadGames(path, { pageSize: 8 });
    gamesListed = `${finished} ${live}`;
    const items = [...liveGames.slice(0, 4), ...games].slice(0, 8).map((game) => gameItem(path, game));
    fill(recent, items.length > 0 ? items : element("li", { class: "muted" }, "None yet."));
  };
  const layOut = (contest) => {
    const { name, moveTimeoutMs, entriesPerDay } = contest.settings;
    fill(invitation, element("h2", { class: "label" }, "Take part"), entryCommand(contest),
      element("small", {}, `Your bot runs on your own machine, and has ${grouped(moveTimeoutMs)} ms for a move. ` +
        `You may begin ${counted(entriesPerDay, "entry", "entries")} a day.`));
    setPage(name, [], [top, element("main", { class: "game contest-page" },
      element("section", { class: "card" }, table.node, nobody, element("small", { class: "footnote" }, standingsFootnote(contest))),
      element("aside", {}, invitation, element("section", { class: "card" },
        element("h2", { class: "label" }, "Games"), recent, link(`${path}/games`, "All games", "button"))))]);
    fill(byId("actions"), button(() => download("standings.csv", "text/csv", standingsCsv(latest)), "CSV"),
      link(`${path}/projector`, "Projector", "button primary"));
    keepFresh(refreshGames);
  };
  await followFeed(path, (_, standings) => {
    const { contest, entries = [] } = standings;
    const isFirst = latest === null;
    latest = standings;
    if (isFirst) layOut(contest);
    fill(top, heading(contest.settings.name, contestChip(contest), contestFacts(contest)));
    invitation.hidden = Boolean(contest.isClosed);
    nobody.hidden = entries.some(({ user }) => user);
    table.show(standings);
  });
}

// A page that has not read the contest knows its name only if that is in the address.
function contestLink(path, contest) {
  const given = decodeURIComponent(path.split("/").at(-1));
  return link(path, contest?.settings.name ?? (/^[\da-f]{32}$/.test(given) ? "Standings" : given));
}

async function showGamesPage(path) {
  setPage("Games", contestLink(path), element("main", {}, await gamesCard(path)));
}

function entryTiles({ contest, entry }) {
  const rank = { heading: "Rank", cell: ({ rank: place, bestRank, worstRank }) => [
    element("strong", {}, place ? `${ordinal(place)} of ${grouped(contest.entries)}` : "replaced"),
    bestRank !== worstRank && element("small", {}, `could be ${ordinal(bestRank)} to ${ordinal(worstRank)}`)] };
  return [rank, ...figureColumns(contest, [entry])].filter(({ heading }) => heading).map(({ heading, cell }) =>
    element("div", { class: "card" }, element("dt", { class: "label" }, heading), element("dd", {}, cell(entry))));
}

async function showEntryPage(path, id) {
  const load = async () => (await loadFeed(`${path}/entries/${id}`)).entry[0];
  const [first, games] = await Promise.all([load(), gamesCard(path, Number(id) || 0)]);
  const [top, tiles, history] = [element("div"), element("dl", { class: "tiles" }), new StandingsTable(path)];
  const historyCard = card("History", first.contest.settings.ladder
    ? "All entries of this user, the newest first." : "All entries of this user. Only the newest is ranked.", history.node);
  setPage(first.entry.name, contestLink(path, first.contest), [top, element("main", { class: "stack entry-page" }, tiles, historyCard, games)]);
  const show = ({ contest, entry, history: entries = [] }) => {
    fill(top, heading(entry.name, entry.user && entry.isActive && liveChip(entry.ladder ? "connected" : "playing"),
      dotted(userOf(entry), entry.builtIn && `played by ${entry.builtIn.name}`, `entered ${dateOf(entry.creationTime)}`)));
    fill(tiles, entryTiles({ contest, entry }));
    historyCard.hidden = entries.length < 2;
    history.show({ contest, entries: entries.map((each) => ({ ...each, user: each.user && dateOf(each.creationTime) })) });
    history.highlight([entry.id]);
  };
  show(first);
  await sleep(GAMES_REFRESH_MS);
  await keepFresh(async () => show(await load()));
}

async function showContestReplay(path, id) {
  fill(byId("trail"), contestLink(path));
  try {
    showStoredGame(await loadFeed(`${path}/games/${id}`));
  } catch (error) {
    // It may still be live, or too long for a replay. If its moves are gone, that feed says so.
    if (error.code !== "FAILED_PRECONDITION") throw error;
    await showLiveContestGame(path, id);
  }
}
