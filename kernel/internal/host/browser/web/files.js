// A file system in memory, behind the calls that Go's syscall package makes of Node's.

/**
 * @typedef {object} Inode A file or a folder.
 * @property {number} ino
 * @property {number} mode
 * @property {number} mtimeMs
 * @property {number} size
 * @property {Uint8Array<ArrayBuffer>} bytes holds zeros past size
 * @property {Uint8Array<ArrayBuffer>[]} [readInto] for a file that is read once: its bytes, and these copies of them, are freed when it is closed
 * @property {(bytes: Uint8Array) => void} [write] for a stream
 * @property {(into: Uint8Array, done: (count: number) => void) => void} [read] for a stream
 */

/** @typedef {Map<string, Inode>} Files by absolute path */
/** @typedef {Map<string, Inode | null>} Changes with null for what is gone */

const flag = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
const [isFolder, isFile, permissions] = [0o40000, 0o100000, 0o7777];
const maxSize = 256 << 20; // of all files together

/** @type {(fields?: Partial<Inode>) => Inode} */
export const inode = (fields) => ({ ino: 0, mode: isFile | 0o644, mtimeMs: Date.now(), size: fields?.bytes?.length ?? 0, bytes: new Uint8Array(), ...fields });

const { port1: nowhere, port2: closed } = new MessageChannel();
closed.close();

/** Frees bytes now, and not at some later collection. ArrayBuffer's own transfer leaves Chromium a hold on them. @param {Uint8Array<ArrayBuffer>} bytes */
export const release = (bytes) => void (bytes.buffer.byteLength > 0 && nowhere.postMessage(null, [bytes.buffer]));

/** @type {(code: string) => never} */
const fail = (code) => {
  throw { code };
};

/** @type {(files: Files) => Files} */
const copyOf = (files) => new Map([...files].map(([path, file]) => [path, { ...file }]));

/**
 * Gives the Go program of this worker its files, at first none. Snapshots share the files' bytes, which are copied at the first write.
 * @param {Files} fixed streams and files that are never written, and no part of a snapshot. "0", "1" and "2" are open.
 * @param {(path: string) => number} number gives a new file its ino
 */
export function mountFiles(fixed, number) {
  /** @type {Files} */
  let files = new Map();
  let restored = files;
  let folder = "/";
  let room = maxSize;
  /** Those whose bytes no snapshot shares. @type {Set<Inode>} */
  const written = new Set();
  const opened = new Map([0, 1, 2].map((fd) => [fd, { file: fixed.get(String(fd)) ?? inode(), at: 0, flags: flag.O_RDWR }]));
  let lastFD = opened.size;

  /** @param {string} path */
  function resolve(path) {
    const names = [];
    for (const name of (path.startsWith("/") ? path : `${folder}/${path}`).split("/")) {
      if (name === "..") names.pop();
      else if (name !== "" && name !== ".") names.push(name);
    }
    return `/${names.join("/")}`;
  }
  /** @param {string} path */
  const find = (path) => (resolve(path) === "/" ? inode({ mode: isFolder | 0o755 }) : (files.get(resolve(path)) ?? fixed.get(resolve(path))));
  /** @type {(path: string) => Inode} */
  const named = (path) => find(path) ?? (asFolder(`${path}/..`), fail("ENOENT"));
  /** @param {string} path */
  const asFolder = (path) => (named(path).mode & isFolder ? resolve(path) : fail("ENOTDIR"));
  /** @param {string} path */
  const asFile = (path) => (named(path).mode & isFolder ? fail("EISDIR") : named(path));
  /** @param {string} path */
  const below = (path) => [...files.keys()].filter((each) => each.startsWith(path.replace(/\/?$/, "/")));
  /** @type {(fd: number, unless?: number) => {file: Inode, at: number, flags: number}} */
  function handle(fd, unless) {
    const open = opened.get(fd);
    return open && (open.flags & (flag.O_WRONLY | flag.O_RDWR)) !== unless ? open : fail("EBADF");
  }
  /** @param {Inode} file */
  const describe = ({ ino, mode, size, mtimeMs }) => ({
    ...{ dev: 0, ino, mode, nlink: 1, uid: 0, gid: 0, rdev: 0, size, blksize: 4096, blocks: 0 },
    ...{ atimeMs: mtimeMs, mtimeMs, ctimeMs: mtimeMs, isDirectory: () => Boolean(mode & isFolder) },
  });

  /** @type {(path: string, mode: number) => void} */
  function create(path, mode) {
    if (find(path)) fail("EEXIST");
    asFolder(`${path}/..`);
    files.set(resolve(path), inode({ ino: number(resolve(path)), mode }));
  }

  /** Makes a file ready to be written, at a new size. @type {(file: Inode, size?: number) => Inode} */
  function change(file, size = file.size) {
    if (size - file.size > room) fail("ENOSPC");
    room -= size - file.size;
    if (size > file.bytes.length || !written.has(file)) {
      const own = new Uint8Array(size > file.size ? Math.max(size, 2 * file.size) : size);
      own.set(file.bytes.subarray(0, Math.min(size, file.size)));
      file.bytes = own;
      written.add(file);
    }
    file.bytes.fill(0, size, file.size);
    return Object.assign(file, { size, mtimeMs: Date.now() });
  }

  /** @param {string} path */
  function remove(path) {
    if (below(resolve(path)).length > 0) fail("ENOTEMPTY");
    room += named(path).size;
    files.delete(resolve(path));
  }

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const calls = {
    open(path, flags, mode) {
      if (flags & flag.O_CREAT && (flags & flag.O_EXCL || !find(path))) create(path, isFile | (mode & 0o755));
      if (flags & flag.O_DIRECTORY) asFolder(path);
      const file = flags & (flag.O_WRONLY | flag.O_RDWR) ? asFile(path) : named(path);
      if (flags & flag.O_TRUNC) change(file, 0);
      opened.set(++lastFD, { file, at: 0, flags });
      return lastFD;
    },
    close(fd) {
      const { readInto, bytes } = handle(fd).file;
      if (readInto) [bytes, ...readInto].forEach(release);
      opened.delete(fd);
    },
    stat: (path) => describe(named(path)),
    lstat: (path) => describe(named(path)),
    fstat: (fd) => describe(handle(fd).file),
    truncate: (path, size) => change(asFile(path), size),
    ftruncate: (fd, size) => change(handle(fd, 0).file, size),
    chmod: (path, mode) => (change(named(path)).mode = (named(path).mode & ~permissions) | mode),
    mkdir: (path, mode) => create(path, isFolder | (mode & 0o755)),
    readdir: (path) => below(asFolder(path)).flatMap((each) => (resolve(`${each}/..`) === resolve(path) ? each.split("/").slice(-1) : [])),
    unlink: (path) => asFile(path) && remove(path),
    rmdir: (path) => remove(asFolder(path)),
    rename(from, to) {
      const [file, source, target] = [named(from), resolve(from), resolve(to)];
      if (source === target) return;
      if (`${asFolder(`${to}/..`)}/`.startsWith(`${source}/`)) fail("EINVAL");
      if (find(to)) calls[file.mode & isFolder ? "rmdir" : "unlink"](to);
      for (const path of [source, ...below(source)]) {
        files.set(target + path.slice(source.length), named(path));
        files.delete(path);
      }
    },
    read(fd, into, _offset, length, position) {
      const open = handle(fd, flag.O_WRONLY);
      if (open.file.mode & isFolder) fail("EISDIR");
      const from = position ?? open.at;
      const bytes = open.file.bytes.subarray(from, Math.min(from + length, open.file.size));
      into.set(bytes);
      open.file.readInto?.push(into);
      if (position === null) open.at += bytes.length;
      return bytes.length;
    },
    write(fd, bytes, _offset, length, position) {
      const open = handle(fd, 0);
      if (open.file.write) open.file.write(bytes);
      if (open.file.write || length === 0) return length;
      const from = open.flags & flag.O_APPEND ? open.file.size : (position ?? open.at);
      change(open.file, Math.max(open.file.size, from + length)).bytes.set(bytes, from);
      if (position === null) open.at = from + length;
      return length;
    },
  };

  // Every call of wasm_exec.js's own fs fails, which serves for those that are not here.
  for (const [name, call] of Object.entries(calls)) {
    fs[name] = (/** @type {any[]} */ ...args) => {
      const done = args.pop();
      const stream = name === "read" && opened.get(args[0])?.file.read;
      if (stream) return stream(args[1], (count) => done(null, count));
      let result;
      try {
        result = call(...args);
      } catch (error) {
        return done(error);
      }
      done(null, result);
    };
  }
  /** The runtime writes its last words with this, from its own memory. @type {(fd: number, bytes: Uint8Array) => unknown} */
  fs.writeSync = (fd, bytes) => calls.write(fd, bytes.slice(), 0, bytes.length, null);
  fs.constants = flag;
  process.cwd = () => folder;
  process.chdir = (path) => void (folder = asFolder(path));
  path.resolve = resolve;

  return {
    snapshot() {
      written.clear();
      return copyOf(files);
    },
    /** @param {Files} snapshot */
    restore(snapshot) {
      written.clear();
      restored = copyOf(snapshot);
      files = new Map(restored);
      room = [...files.values()].reduce((left, { size }) => left - size, maxSize);
    },
    /** Returns the changes since restore. @returns {Changes} */
    changes() {
      const paths = [...new Set([...restored.keys(), ...files.keys()])];
      const changed = paths.filter((path) => files.get(path) !== restored.get(path) || written.has(named(path)));
      return new Map(changed.map((path) => [path, files.get(path) ?? null]));
    },
    /** @param {Changes} changes */
    apply(changes) {
      for (const [path, file] of changes) {
        if (file) files.set(path, { ...file });
        else files.delete(path);
      }
    },
  };
}
