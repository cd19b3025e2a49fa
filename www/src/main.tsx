import "@xyflow/react/style.css";
import "./styles/theme.css";
import "./styles/frame.css";
import "./styles/toolbar.css";
import "./styles/canvas.css";
import "./styles/problems.css";
import { init } from "flowvet";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { Draft } from "./draft/draft";
import example from "./examples/support-reply.yaml?raw";

const root = createRoot(document.getElementById("root") ?? document.body);

try {
  await init();
  root.render(
    <StrictMode>
      <App draft={new Draft({ name: "support-reply.yaml", text: example })} />
    </StrictMode>,
  );
} catch (error) {
  root.render(
    <p className="loading" role="alert">
      The validator could not be loaded. Reload the page to try again. ({String(error)})
    </p>,
  );
}
