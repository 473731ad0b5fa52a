// The global gonb_comm, through which the scripts of GoNB's widgets and the cell's program send
// each other values. It has a WebSocket of its own to the kernel.

/** @typedef {(address: string, value: any) => void} Listener */

const randomID = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Sets up gonb_comm, unless this kernel's is there, and opens a comm.
 * @param {string} kernel its id
 */
export function connect(kernel) {
  const page = /** @type {{gonb_comm?: Comm}} */ (globalThis);
  if (page.gonb_comm?.kernel !== kernel || page.gonb_comm.socket.readyState > WebSocket.OPEN) {
    page.gonb_comm?.close();
    page.gonb_comm = new Comm(kernel);
  }
  page.gonb_comm.open();
}

class Comm {
  /** @type {Map<symbol, {address: string, listener: Listener}>} */
  subscriptions = new Map();
  /** @type {Map<string, ReturnType<Comm["newVariable"]>>} */
  variables = new Map();
  session = randomID();
  id = "";

  /** @param {string} kernel */
  constructor(kernel) {
    const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
    const base = new URL(config.wsUrl || config.baseUrl || "/", location.href).href.replace(/^http/, "ws").replace(/\/$/, "");
    this.kernel = kernel;
    this.socket = new WebSocket(`${base}/api/kernels/${encodeURIComponent(kernel)}/channels?session_id=${this.session}`);
    this.ready = new Promise((resolve) => this.socket.addEventListener("open", resolve));
    this.socket.addEventListener("message", ({ data }) => {
      const message = typeof data === "string" ? JSON.parse(data) : {};
      if (message.header?.msg_type === "comm_msg" && message.content.comm_id === this.id) this.receive(message.content.data);
    });
  }

  open() {
    this.id = randomID();
    this.post("comm_open", { target_name: "gonb_comm", data: {} });
  }

  close() {
    this.socket.close();
  }

  /** @param {string} type @param {object} content */
  post(type, content) {
    const header = { msg_id: randomID(), msg_type: type, session: this.session, username: "", version: "5.3", date: new Date() };
    const message = JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content: { comm_id: this.id, ...content } });
    this.ready.then(() => this.socket.send(message));
  }

  /** @param {{address: string, value?: any, read_request?: boolean}} message */
  receive({ address, value, read_request }) {
    if (address === "#heartbeat/ping") return this.send("#heartbeat/pong", true);
    if (read_request) return this.send(address, this.variables.get(address)?.get());
    for (const subscription of [...this.subscriptions.values()]) {
      if (subscription.address === address) subscription.listener(address, value);
    }
  }

  /** @param {string} address @param {any} value */
  send(address, value) {
    this.post("comm_msg", { data: { address, value } });
  }

  /** @param {string} address @param {Listener} listener */
  subscribe(address, listener) {
    const id = Symbol(address);
    this.subscriptions.set(id, { address, listener });
    return id;
  }

  /** @param {symbol} id */
  unsubscribe(id) {
    this.subscriptions.delete(id);
  }

  /**
   * Returns the address's variable, with this value, which the program is told of. A widget's program waits for that.
   * @param {string} address @param {any} value
   */
  newSyncedVariable(address, value) {
    const variable = this.variables.get(address) ?? this.newVariable(address);
    this.variables.set(address, variable);
    variable.set(value, true);
    return variable;
  }

  /** @param {string} address */
  newVariable(address) {
    /** @type {any} */
    let present;
    /** @type {Map<symbol, (value: any) => void>} */
    const listeners = new Map();
    /** @param {any} value */
    const change = (value) => {
      if (value === present) return false;
      present = value;
      for (const listener of [...listeners.values()]) listener(value);
      return true;
    };
    this.subscribe(address, (_, value) => change(value));
    return {
      get: () => present,
      /** @param {any} value @param {boolean} [always] whether to send a value that is no change */
      set: (value, always) => {
        if (change(value) || always) this.send(address, value);
      },
      /** @param {(value: any) => void} listener */
      subscribe(listener) {
        const id = Symbol(address);
        listeners.set(id, listener);
        return id;
      },
      /** @param {symbol} id */
      unsubscribe: (id) => listeners.delete(id),
    };
  }
}
