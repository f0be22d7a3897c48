interface RecentOptions<Value> {
  /** By default each value counts as one. */
  sizeOf?(value: Value): number;
  onDrop?(value: Value): void;
}

/** A map of limited size, which drops what was used longest ago. */
export class Recent<Key, Value extends object | number> {
  /** In order of use. */
  private readonly entries = new Map<Key, { value: Value; size: number }>();
  private size = 0;

  constructor(
    private readonly limit: number,
    private readonly options: RecentOptions<Value> = {},
  ) {}

  /** Does not count as a use. */
  has(key: Key): boolean {
    return this.entries.has(key);
  }

  get(key: Key): Value | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  set(key: Key, value: Value): void {
    this.delete(key);
    const size = this.options.sizeOf?.(value) ?? 1;
    this.size += size;
    for (const oldest of this.entries.keys()) {
      if (this.size <= this.limit) break;
      this.delete(oldest);
    }
    this.entries.set(key, { value, size });
  }

  delete(key: Key): void {
    const entry = this.entries.get(key);
    if (!entry) return;
    this.entries.delete(key);
    this.size -= entry.size;
    this.options.onDrop?.(entry.value);
  }
}
