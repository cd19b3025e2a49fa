import { BaseChannel, EmptyChannelError } from "@langchain/langgraph";
import { parseJson, stringifyJson } from "../exact-json.js";

/** Gives the next value from the writes of one step, which may be none. Undefined is an empty channel. */
type Reducer<Value, Update> = (current: Value | undefined, writes: Update[]) => Value | undefined;

/**
 * A channel whose checkpoint is JSON text. Given objects, LangGraph's serialiser drops a key named `__proto__` and
 * revives whatever looks like a LangChain object, and a resumed run would go on with other data than it had.
 */
export class JsonChannel<Value, Update = Value> extends BaseChannel<Value, Update, string> {
  readonly lc_graph_name = "JsonChannel";
  readonly #reduce: Reducer<Value, Update>;
  #value: Value | undefined;

  constructor(reduce: Reducer<Value, Update>, value?: Value) {
    super();
    this.#reduce = reduce;
    this.#value = value;
  }

  fromCheckpoint(text?: string): this {
    return new JsonChannel(this.#reduce, text === undefined ? undefined : (parseJson(text) as Value)) as this;
  }

  update(writes: Update[]): boolean {
    const before = this.#value;
    this.#value = this.#reduce(before, writes);
    return this.#value !== before;
  }

  get(): Value {
    if (this.#value === undefined) throw new EmptyChannelError();
    return this.#value;
  }

  checkpoint(): string {
    return stringifyJson(this.get());
  }

  override isAvailable(): boolean {
    return this.#value !== undefined;
  }
}
