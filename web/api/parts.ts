// Starts a module that web/shrink/split_module.ts has split, and adds its parts as they come.

/** In the order in which they must be added. */
export type PartName = 'deferred' | 'wgsl';

/** What an Emscripten script exports. */
export type ModuleFactory<Module> = (options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): object;
}) => Promise<Module>;

function refuseMissingPart(): never {
  throw new Error(
    'this request needs the part of the core that comes with the editor and the diagrams, or with WGSL',
  );
}

export class Parts {
  /** In the order in which they came. */
  readonly added = new Map<PartName, WebAssembly.Module>();
  /** What the parts import. */
  readonly #imports: WebAssembly.Imports = {};

  start<Module>(create: ModuleFactory<Module>, compiled: WebAssembly.Module): Promise<Module> {
    return new Promise((resolve, reject) => {
      create({
        instantiateWasm: (imports, done) => this.#instantiate(compiled, imports).then(done, reject),
      }).then(resolve, reject);
    });
  }

  has(name: PartName): boolean {
    return this.added.has(name);
  }

  /** Returns false, and does nothing, if it has that part already. */
  add(name: PartName, code: BufferSource | WebAssembly.Module): boolean {
    if (this.has(name)) return false;
    const module = code instanceof WebAssembly.Module ? code : new WebAssembly.Module(code);
    if (WebAssembly.Module.imports(module).some((each) => !this.#imports[each.module]))
      throw new Error('it is of another release than the figure; reload the page');
    // Starting it puts its functions in the table, in place of the stand-ins.
    new WebAssembly.Instance(module, this.#imports);
    this.added.set(name, module);
    return true;
  }

  async #instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports) {
    // What Emscripten's script does not supply are stand-ins for the parts' functions.
    const standIns = WebAssembly.Module.imports(module).filter((each) => !imports[each.module]);
    for (const each of standIns) (imports[each.module] ??= {})[each.name] = refuseMissingPart;
    const instance = await WebAssembly.instantiate(module, imports);
    const table = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Table);
    // See `lendThroughTable` in web/shrink/joints.ts.
    const lent = new Proxy(
      {},
      { get: (_, name: string) => instance.exports[name] ?? (table?.get(+name) as unknown) },
    );
    for (const each of standIns) this.#imports[each.module] = lent;
    return instance;
  }
}
