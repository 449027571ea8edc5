// Describes the objects of the engine that runs this module, in the format that ApiTable.java reads.

/** The members that every function has. */
const FUNCTION_KEYS = new Set(['arguments', 'caller', 'length', 'name', 'prototype']);

/** @param {unknown} value @returns {value is object} */
const isObject = (value) => Object(value) === value;

/** @param {unknown} value @returns {boolean} whether JSON represents `value` exactly */
function isJsonData(value, depth = 0) {
  if (!isObject(value)) {
    return value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
  }
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(value));
  return (
    depth < 3 &&
    descriptors.length > (Array.isArray(value) ? 1 : 0) &&
    [null, Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value)) &&
    descriptors.every(([, descriptor]) => isJsonData(descriptor.value, depth + 1))
  );
}

/** @param {object} receiver @param {string} key @returns {unknown} undefined if the getter throws */
function readProperty(receiver, key) {
  try {
    const value = Reflect.get(receiver, key);
    if (value instanceof Promise) value.catch(() => {});
    return value;
  } catch {
    return undefined;
  }
}

/** @param {object} object @returns {string[]} */
const getMemberNames = (object) =>
  Object.getOwnPropertyNames(object).filter(
    (key) =>
      /^[A-Za-z_$][\w$]*$/.test(key) &&
      key !== 'constructor' &&
      !(typeof object === 'function' && FUNCTION_KEYS.has(key)),
  );

export class TableBuilder {
  /** @type {Map<object, string>} The entry name of each namespace, class and prototype. */
  #names = new Map();
  /** @type {Map<string, object>} */
  #aliases = new Map();
  /** @type {Set<object>} Objects from which the types of instance members are read. */
  #instances = new Set();
  /** @type {Set<object>} The instances whose object-valued members are never null. */
  #singletons = new Set();
  #options;

  /**
   * @param {object} options
   * @param {RegExp} options.variablePaths the members whose value depends on the machine or the run
   * @param {(value: object) => boolean} options.isSingleton
   * @param {(method: Function) => boolean} options.returnsPromise
   */
  constructor(options) {
    this.#options = options;
  }

  /** Adds a namespace or a class. @param {string} name @param {object} object */
  addEntry(name, object) {
    if (this.#names.has(object)) {
      this.#aliases.set(name, object);
      return;
    }
    this.#names.set(object, name);
    const prototype = typeof object === 'function' ? object.prototype : undefined;
    if (isObject(prototype) && !this.#names.has(prototype)) {
      if (/(^|\.)[A-Z]\w*$/.test(name) || getMemberNames(prototype).length > 0) {
        this.#names.set(prototype, `${name}.prototype`);
      }
    }
  }

  /** Adds the classes, namespaces and singletons that `owner` holds. @param {object} owner @param {string} prefix */
  addChildren(owner, prefix, depth = 2) {
    const children = [];
    const keys = getMemberNames(owner).filter((key) => !key.startsWith('_'));
    // An alias, such as Image for HTMLImageElement, must not name the entry.
    const isCanonical = (/** @type {string} */ key) =>
      /** @type {Function | undefined} */ (readProperty(owner, key))?.prototype?.constructor
        ?.name === key;
    for (const key of [...keys.filter(isCanonical), ...keys.filter((key) => !isCanonical(key))]) {
      const value = readProperty(owner, key);
      if (!isObject(value) || this.#names.has(value) || this.#instances.has(value)) continue;
      const isClass = typeof value === 'function' && /^[A-Z]/.test(key);
      const isNamespace =
        typeof value === 'function'
          ? getMemberNames(value).length > 0
          : [null, Object.prototype].includes(Object.getPrototypeOf(value)) || key === 'console';
      if (isClass || (isNamespace && (typeof value === 'function' || !isJsonData(value)))) {
        if (this.#options.variablePaths.test(`${prefix}${key}.`) && prefix !== '') continue;
        this.addEntry(prefix + key, value);
        children.push(key);
      } else if (typeof value === 'object' && !isNamespace) {
        this.#addSingleton(value);
      }
    }
    for (const key of depth > 1 ? children : []) {
      this.addChildren(Reflect.get(owner, key), `${prefix}${key}.`, depth - 1);
    }
  }

  /** @param {object} instance */
  #addSingleton(instance) {
    if (Array.isArray(instance) || this.#instances.has(instance)) return;
    this.#instances.add(instance);
    if (!this.#options.isSingleton(instance)) return;
    this.#singletons.add(instance);
    for (const key in instance) {
      const value = readProperty(instance, key);
      if (isObject(value) && typeof value === 'object') this.#addSingleton(value);
    }
  }

  /** Adds objects whose own properties and getters show the instance members of their classes. @param {...object} instances */
  addInstances(...instances) {
    instances.forEach((instance) => this.#instances.add(instance));
  }

  /** Adds the class of `instance`, which no module exports. @param {string} name @param {object} instance */
  addHiddenClass(name, instance) {
    const prototype = Object.getPrototypeOf(instance);
    if (Object.hasOwn(prototype, 'constructor')) this.addEntry(name, prototype.constructor);
    if (!this.#names.has(prototype)) this.#names.set(prototype, `${name}.prototype`);
    this.addInstances(instance);
  }

  /** Returns the prototypes of `object` that have no entry, and the name of the next one. @param {object} object */
  #findParent(object) {
    const unnamed = [];
    let parent = Object.getPrototypeOf(object);
    for (; parent !== null && !this.#names.has(parent); parent = Object.getPrototypeOf(parent)) {
      if (parent !== Object.prototype && parent !== Function.prototype) unnamed.push(parent);
    }
    const isRoot = [null, Object.prototype, Function.prototype].includes(parent);
    return { unnamed, parentName: isRoot ? '' : this.#names.get(parent) };
  }

  /**
   * @param {string} entryName
   * @param {object} holder the object that has the property `key`
   * @param {string} key
   * @param {object[]} receivers the objects from which to read it
   * @param {boolean} isShared whether all `receivers` have one value
   */
  #describeMember(entryName, holder, key, receivers, isShared) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key) ?? {};
    const values = (receivers.length > 0 || descriptor.get ? receivers : [holder]).map(
      (receiver) => (isShared && !descriptor.get ? descriptor.value : readProperty(receiver, key)),
    );
    const value =
      values.find((candidate) => candidate != null) ?? (values.includes(null) ? null : undefined);
    const isNamespaceMember = receivers.includes(holder) && isShared;
    const link = this.#names.has(value) ? `>${this.#names.get(value)}` : '';
    if (typeof value === 'function' && (isNamespaceMember || !descriptor.get)) {
      const suffix = !link && this.#options.returnsPromise(value) ? '~' : '';
      return `${key}(${value.length})${suffix}${link}`;
    }
    const isConstant =
      isShared && !descriptor.get && !this.#options.variablePaths.test(`${entryName}.${key}`);
    if (isConstant && isJsonData(value)) return `${key}=${JSON.stringify(value)}`;
    const isUnknown = value === undefined && descriptor.get !== undefined;
    const type = `${key}:${isUnknown ? 'unknown' : typeof value}`;
    const access = descriptor.get && !descriptor.set ? '!' : '';
    const isNonNull =
      isNamespaceMember || receivers.some((receiver) => this.#singletons.has(receiver));
    if (!isObject(value) || !isNonNull) return type + access;
    // The entry of arrays has a constant length, which no particular array shares.
    const className = Array.isArray(value) ? '' : this.#findParent(value).parentName;
    return type + access + (link || `>${className}`);
  }

  /** @param {object} object @param {string} name @returns {string} */
  #describeEntry(object, name) {
    const { unnamed, parentName } = this.#findParent(object);
    const isPrototype = name.endsWith('.prototype');
    const instances = [...this.#instances].filter((instance) =>
      Object.prototype.isPrototypeOf.call(object, instance),
    );
    /** @type {Map<string, string>} */
    const members = new Map();
    for (const holder of [object, ...unnamed]) {
      for (const key of getMemberNames(holder).filter((key) => !members.has(key))) {
        members.set(
          key,
          this.#describeMember(name, holder, key, isPrototype ? instances : [object], true),
        );
      }
    }
    const directInstances = instances.filter(
      (instance) => this.#findParent(instance).parentName === name,
    );
    for (const instance of isPrototype ? directInstances : []) {
      const isGlobal = instance === globalThis;
      for (const key of getMemberNames(instance)) {
        // A default on the prototype, such as null, is not the value of an instance.
        if (key in object && !(key in Object.prototype) && !members.get(key)?.includes('='))
          continue;
        members.set(
          key,
          this.#describeMember(name, instance, key, isGlobal ? [instance] : instances, isGlobal),
        );
      }
    }
    const constructorLength = typeof object === 'function' ? [`constructor(${object.length})`] : [];
    return [name, parentName, ...constructorLength, ...[...members.values()].sort()].join('\t');
  }

  /** @returns {string[]} one line for each entry */
  formatLines() {
    return [
      ...[...this.#names].map(([object, name]) => this.#describeEntry(object, name)),
      ...[...this.#aliases].map(([name, object]) => `${name}\t${this.#names.get(object)}`),
    ];
  }
}
