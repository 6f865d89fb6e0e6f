// The served site: which page an address shows, and what all its pages share.

const link = (href, content, kind) => element("a", { href, class: kind }, content);
const liveChip = (words = "live") => chip("good live", words);

const heading = (title, badge, facts) => element("header", {},
  element("div", { class: "title" }, element("h1", {}, element("bdi", {}, title)), badge),
  element("p", { class: "muted" }, facts));

const emptyState = (title, ...content) =>
  element("div", { class: "empty" }, element("h3", {}, title), content);

// `trail` has the links that lead to this page, after the front page.
function setPage(title, trail, content) {
  document.title = title ? `${title} \u2013 Snakepit` : "Snakepit";
  fill(byId("trail"), trail);
  fill(byId("page"), content);
}

function showProblem(error) {
  const title = {
    NOT_FOUND: "Nothing is here",
    PERMISSION_DENIED: "Not for visitors",
    UNAVAILABLE: "The server is away",
    RESOURCE_EXHAUSTED: "The server is full",
  }[error.code] ?? "This cannot be shown";
  document.body.classList.remove("projector");
  fill(byId("actions"));
  setPage(title, [], element("main", { class: "card problem" }, emptyState(title,
    element("p", { class: "muted" }, error.message), link("/", "To the front page", "button"))));
}

// The paths are those of server/http/site.cc. A page gets the parts at each *, still percent-encoded.
const PAGES = {
  "": () => showFrontPage(),
  "play": () => showPlayedGame("play"),
  "battle": () => showPlayedGame("battle"),
  "watch/*": (watchId) => showSessionPage(watchId),
  "watch/*/replay": async (watchId) => showStoredGame(await loadFeed(`/watch/${watchId}/replay`)),
  "contests/*": (contest) => showContestPage(`/contests/${contest}`),
  "contests/*/projector": (contest) => showProjectorPage(`/contests/${contest}`),
  "contests/*/entries/*": (contest, id) => showEntryPage(`/contests/${contest}`, id),
  "contests/*/games": (contest) => showGamesPage(`/contests/${contest}`),
  "contests/*/games/*": (contest, id) => showContestReplay(`/contests/${contest}`, id),
  "contests/*/games/*/live": (contest, id) => showLiveContestGame(`/contests/${contest}`, id),
};

async function showSite() {
  const path = location.pathname.split("/").filter(Boolean).join("/");
  try {
    for (const [pattern, show] of Object.entries(PAGES)) {
      const match = path.match(`^${pattern.replaceAll("*", "([^/]+)")}$`);
      if (match) return await show(...match.slice(1));
    }
    throw new FeedError({ code: "NOT_FOUND", message: "there is no page at this address" });
  } catch (error) {
    showProblem(error);
    if (!(error instanceof FeedError)) throw error;
  }
}
