import type { Environment } from "flowvet";
import { plural } from "../problems/categories";

/** The names in each part that an environment has. Never its values, or a server's settings. */
export function Contents({ environment }: { environment: Environment }) {
  const { tools, providers, models, schemas, callables, servers } = environment;
  const parts = Object.entries({
    tool: tools?.map(({ name }) => name),
    provider: providers,
    model: models,
    schema: schemas && Object.keys(schemas),
    function: callables && Object.keys(callables),
    server: servers?.map(({ name }) => name),
  });

  return (
    <div>
      {parts.map(
        ([noun, names]) =>
          names && (
            <details key={noun}>
              <summary>{plural(names.length, noun)}</summary>
              <p className="dialog-note">{names.join(", ") || "There are none."}</p>
            </details>
          ),
      )}
    </div>
  );
}
