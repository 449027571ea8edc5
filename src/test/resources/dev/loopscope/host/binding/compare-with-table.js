/** The table has the streams of pipes, which are sockets. Loopscope's are plain streams. */
const STDIO_ENTRY_NAMES = {
  'process.stdin': 'stream.Readable.prototype',
  'process.stdout': 'stream.Writable.prototype',
  'process.stderr': 'stream.Writable.prototype',
};

/**
 * Prints each difference between the objects that a snippet can reach and an API table.
 *
 * @typedef {[type: string, isValue: 0 | 1, link: string | null]} Member
 * @typedef {{parentName: string, members: Record<string, Member>}} Entry
 */
class TableComparator {
  #visited = new Set();

  /** @param {Record<string, Entry>} entries */
  constructor(entries) {
    this.entries = entries;
  }

  /** @param {string} entryName @returns {Record<string, Member>} its own and inherited members */
  #getMembers(entryName) {
    const entry = this.entries[entryName];
    return entry ? Object.assign(this.#getMembers(entry.parentName), entry.members) : Object.create(null);
  }

  /** Compares `instance` with the members of its class. @param {string} className @param {object} instance */
  compareInstance(className, instance) {
    this.compareObject(`${className}.prototype`, instance, `(${className})`);
  }

  /** Compares only the type of each global. @param {string} entryName @param {object} global */
  compareGlobalNames(entryName, global) {
    for (const [name, [type, isValue]] of Object.entries(this.#getMembers(entryName))) {
      this.#compareMember(global, name, [type, isValue, null], name);
    }
  }

  /** @param {string} entryName @param {any} object @param {string} path */
  compareObject(entryName, object, path = entryName) {
    // A class inherits itself as a static member, and each stub of it is a new object.
    if (!this.entries[entryName] || this.#visited.has(object) || this.#visited.has(path)) return;
    this.#visited.add(object).add(path);
    const isPrototype = path.endsWith('.prototype');
    const members = this.#getMembers(entryName);
    const parent = Object.getPrototypeOf(object);
    const inheritsCompared = isPrototype && this.#visited.has(parent);
    for (const [name, member] of Object.entries(inheritsCompared ? this.entries[entryName].members : members)) {
      if (!(name in object)) console.log(`missing ${path}.${name}`);
      // The getter of a prototype needs an instance.
      else if (!(isPrototype && member[1])) this.#compareMember(object, name, member, `${path}.${name}`);
    }
    // An object stub cannot list its keys.
    if (!Object.hasOwn(object, 'notSimulated')) {
      for (const name of Object.getOwnPropertyNames(object)) {
        const isIntrinsic = name === 'constructor' || (typeof object === 'function' && name in Function);
        if (!(name in members) && !isIntrinsic && /^[A-Za-z]\w*$/.test(name)) console.log(`extra ${path}.${name}`);
      }
    }
    // The entry of Window's prototype lists the own members of the global object.
    if (typeof object === 'function' && object.prototype && entryName !== 'Window') {
      this.compareObject(`${entryName}.prototype`, object.prototype, `${path}.prototype`);
    }
  }

  /** @param {any} owner @param {string} name @param {Member} member @param {string} path */
  #compareMember(owner, name, [expectedType, isValue, link], path) {
    // The table has no type for a member that no sampled instance had set.
    if (expectedType === 'unknown' || expectedType === 'undefined') return;
    const type = typeof owner[name];
    if (type === expectedType) {
      if (link && owner[name]) {
        this.compareObject(STDIO_ENTRY_NAMES[path] ?? link, owner[name], link.endsWith('.prototype') ? path : link);
      }
    } else if (!(isValue && type === 'object' && owner[name] === null)) {
      console.log(`typeof ${path} is ${type}, expected ${expectedType}`);
    }
  }
}
