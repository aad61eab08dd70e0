import { PyError, Unsupported } from './errors';
import { PyObject, type PyType, type Runtime, type Value } from './object';
import type { Visit } from './reachability';
import { didYouMean } from './suggestions';
import { moduleType } from './types';

export class PyModule extends PyObject {
  readonly members: ReadonlyMap<string, Value>;

  /** `realNames` are the real module's attributes. Without them, every missing member is `Unsupported`. */
  constructor(
    readonly name: string,
    members: Record<string, Value>,
    readonly realNames?: readonly string[],
  ) {
    super();
    this.members = new Map(Object.entries(members));
  }

  get type(): PyType {
    return moduleType;
  }

  /** Whether the real module may have this attribute. */
  mayHave(name: string): boolean {
    return this.members.has(name) || (this.realNames?.includes(name) ?? true);
  }

  override getAttribute(_rt: Runtime, name: string): Value {
    const member = this.members.get(name);
    if (member !== undefined) return member;
    if (name === '__name__') return this.name;
    if (this.mayHave(name) || /^__(all|class|dict|doc|file|path|version)__$/.test(name)) {
      throw new Unsupported(this.members.size > 0 ? `${this.name}.${name}` : `the module ${this.name}`);
    }
    const hint = didYouMean(name, [...this.members.keys(), ...(this.realNames ?? [])]);
    throw new PyError('AttributeError', `The module ${this.name} has no attribute '${name}'.${hint}`);
  }

  override setAttribute(): boolean {
    throw new Unsupported('setting attributes on a module');
  }

  override repr(): string {
    return `<module '${this.name}'>`;
  }

  override references(visit: Visit): void {
    for (const member of this.members.values()) visit(member);
  }
}
