import { request } from "./api.js";
import { ask, field, input } from "./dialog.js";
import { button, h, redraw, toast } from "./dom.js";

export const session = {};

export async function updateSession(options) {
  const before = JSON.stringify(session);
  Object.assign(session, await request("api/session", options));
  const signOut = () => updateSession({ method: "DELETE" }).catch((error) => toast(error.message));
  redraw(document.getElementById("account"), session, () => {
    if (session.name) return [h("span.who", {}, session.name), button("Sign out", signOut, "plain")];
    return session.has_accounts ? button("Sign in", askToSignIn, "plain") : h("span.who", {}, "Read-only");
  });
  if (before !== JSON.stringify(session)) dispatchEvent(new Event("session"));
}

export const signIn = (credentials) => updateSession({ method: "POST", body: credentials });

export const askToSignIn = () =>
  ask({
    title: "Sign in",
    confirm: "Sign in",
    fields: [
      field("Name", input("name", "", { autocomplete: "username", autocapitalize: "off" })),
      field("Password", input("password", "", { type: "password", autocomplete: "current-password" })),
    ],
    submit: signIn,
  });
