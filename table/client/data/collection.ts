import { getProperty, isObject } from "../../shared/objects.ts";

type Test<Value> = (value: Value, index: number) => unknown;

/** A map that iterates over its values, with the array methods that Foundry's has and no others. */
export class Collection<Value> {
  readonly #entries: Map<string, Value>;

  constructor(entries?: Iterable<readonly [string, Value]>) {
    this.#entries = new Map(entries);
  }

  get size(): number {
    return this.#entries.size;
  }
  get contents(): Value[] {
    return [...this.#entries.values()];
  }
  [Symbol.iterator]() {
    return this.#entries.values();
  }
  keys() {
    return this.#entries.keys();
  }
  values() {
    return this.#entries.values();
  }
  entries() {
    return this.#entries.entries();
  }
  has(key: string): boolean {
    return this.#entries.has(key);
  }
  get(key: unknown, { strict = false } = {}): Value | undefined {
    const value = typeof key === "string" ? this.#entries.get(key) : undefined;
    if (strict && value === undefined) throw new Error(`The key ${String(key)} does not exist in the collection.`);
    return value;
  }
  getName(name: string, { strict = false } = {}): Value | undefined {
    const value = this.find((entry) => getProperty(entry, "name") === name);
    if (strict && value === undefined) throw new Error(`An entry with name ${name} does not exist in the collection.`);
    return value;
  }
  set(key: string, value: Value): this {
    this.#entries.set(key, value);
    return this;
  }
  delete(key: string): boolean {
    return this.#entries.delete(key);
  }
  clear(): void {
    this.#entries.clear();
  }
  find(test: Test<Value>): Value | undefined {
    let index = 0;
    for (const value of this) if (test(value, index++)) return value;
    return undefined;
  }
  filter(test: Test<Value>): Value[] {
    return this.contents.filter(test);
  }
  some(test: Test<Value>): boolean {
    return this.contents.some(test);
  }
  every(test: Test<Value>): boolean {
    return this.contents.every(test);
  }
  map<To>(transform: (value: Value, index: number) => To): To[] {
    return this.contents.map(transform);
  }
  reduce<To>(step: (sum: To, value: Value, index: number) => To, initial: To): To {
    return this.contents.reduce(step, initial);
  }
  forEach(visit: (value: Value) => void): void {
    for (const value of this.contents) visit(value);
  }
  toJSON(): unknown[] {
    return this.map((value) => (isObject(value) && typeof value.toJSON === "function" ? value.toJSON() : value));
  }
}
