import { Fragment, memo, useId } from "react";
import { keysFor } from "./keys";

export const KeyHelp = memo(function KeyHelp({ isOrdered }: { isOrdered: boolean }) {
  const id = useId();
  return (
    <>
      <button type="button" popoverTarget={id} aria-label="How to use the canvas" title="How to use the canvas">
        ?
      </button>
      <div id={id} popover="auto" className="key-help">
        <p>
          {isOrdered
            ? "Blocks run from top to bottom. Drag one to another place, a branch or a loop."
            : "Drag from a step's lower dot to a step that should wait for it. Drag a step into a body, or out of one."}
        </p>
        <dl>
          {keysFor(isOrdered).map(({ keys, does }) => (
            <Fragment key={keys}>
              <dt>{keys}</dt>
              <dd>{does}</dd>
            </Fragment>
          ))}
        </dl>
      </div>
    </>
  );
});
