// The visitor's token. It stays with the tab, so that on a shared computer it goes when that is closed.

import { button, byId, element, fill } from "../common/dom.js";
import { capitalized } from "../common/words.js";

const KEY = "snakepit.token";
let asking = /** @type {Promise<boolean>} */ (null);

export const savedToken = () => sessionStorage.getItem(KEY);

/** @param {string} [token] */
export function saveToken(token) {
  if (token) sessionStorage.setItem(KEY, token);
  else sessionStorage.removeItem(KEY);
  fill(byId("sign"), token ? "Sign out" : "Sign in");
}

// Returns whether there is now another token than `refused`, which the server turned down for that `cause`.
/** @param {string} [refused] @param {string} [cause] */
export async function askForToken(refused = null, cause = "") {
  if (savedToken() && savedToken() !== refused) return true;
  saveToken();
  asking ??= new Promise((resolve) => {
    const input = element("input", { type: "password", required: true, autocomplete: "off", autofocus: true });
    const dialog = element("dialog", { class: "card", "aria-labelledby": "sign-title" });
    const form = element("form", { method: "dialog", class: "stack" },
      element("div", {}, element("h2", { id: "sign-title" }, "Sign in"),
        element("p", { class: "muted" }, "To play, run a bot or train here, paste the token that you were given.")),
      element("label", { class: "field" }, element("span", { class: "label" }, "Token"), input,
        refused && element("span", { class: "fault", role: "alert" }, `${capitalized(cause)}.`)),
      element("div", { class: "go" }, button(() => dialog.close(), "Only watch"),
        element("button", { class: "primary" }, "Sign in")));
    document.body.append(fill(dialog, form));
    form.addEventListener("submit", () => saveToken(input.value.trim()));
    dialog.addEventListener("close", () => {
      dialog.remove();
      asking = null;
      resolve(Boolean(savedToken()));
    });
    dialog.showModal();
  });
  return await asking;
}
