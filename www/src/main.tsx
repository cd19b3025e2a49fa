import "@xyflow/react/style.css";
import "./styles/theme.css";
import "./styles/frame.css";
import "./styles/toolbar.css";
import "./styles/dialogs.css";
import "./styles/canvas.css";
import "./styles/problems.css";
import { init } from "flowvet";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { Draft } from "./draft/draft";
import { exampleEnvironment, FIRST_EXAMPLE } from "./examples/examples";
import { ignoreSecondClicks } from "./frame/single-clicks";
import { startTheme } from "./frame/theme";

startTheme();
ignoreSecondClicks();
const root = createRoot(document.getElementById("root") ?? document.body);

try {
  await init();
  root.render(
    <StrictMode>
      <App draft={new Draft(FIRST_EXAMPLE, exampleEnvironment())} />
    </StrictMode>,
  );
} catch (error) {
  root.render(
    <p className="loading" role="alert">
      The validator could not be loaded. Reload the page to try again. ({String(error)})
    </p>,
  );
}

if (import.meta.env.PROD) {
  // Browsers allow this only on HTTPS and localhost. Without it, all that is lost is a reload while offline.
  navigator.serviceWorker?.register("./service-worker.js").catch(() => undefined);
}
