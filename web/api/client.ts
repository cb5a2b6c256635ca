// Sends the requests of protocol.ts to a WebAssembly module. src/wasm/port.cpp is the other side.

import type { Failure, FailureKind } from './protocol.ts';

/** What every module exports, under the names that Emscripten's script gives. */
export interface Port {
  readonly HEAPU8: Uint8Array;
  _openPort(): number;
  _beginRequest(port: number, length: number): number;
  _attach(port: number, length: number): number;
  _sendRequest(port: number): number;
  _attachmentCount(port: number): number;
  _attachmentStart(port: number, index: number): number;
  _attachmentLength(port: number, index: number): number;
}

type Arguments<Row> = Row extends { request: infer Request } ? [request: Request] : [];
type Reply<Row> = Row extends { reply: infer Given } ? Given : never;

/** Gives null if the request failed, as one about a line does once an edit has taken it away. */
export type Call<Requests> = <Name extends keyof Requests>(
  name: Name,
  ...request: Arguments<Requests[Name]>
) => Reply<Requests[Name]> | (Requests[Name] extends { fails: true } ? null : never);

/** Throws a RequestFailed if the request failed. */
export type Demand<Requests> = <Name extends keyof Requests>(
  name: Name,
  ...request: Arguments<Requests[Name]>
) => Reply<Requests[Name]>;

/** The requests that change nothing. */
export type Questions<Requests> = {
  [
    Name in keyof Requests as Requests[Name] extends { question: true } ? Name : never
  ]: Requests[Name];
};

/** A malformed request is a bug of the caller's, and both of these throw it. */
export interface Client<Requests> {
  call: Call<Requests>;
  demand: Demand<Requests>;
}

export class RequestFailed extends Error {
  readonly kind: FailureKind;

  constructor({ kind, message }: Failure) {
    super(message);
    this.kind = kind;
  }
}

type Answer = { reply: unknown; failure?: undefined } | { failure: Failure };
export type Send = (message: { name: unknown; request: unknown; figure?: number }) => Answer;

/** JSON.stringify escapes a surrogate only if it is alone, and UTF-8 has no room for that. */
const LONE_SURROGATE = /(\\\\)|\\ud[89a-f]../g;

/** A replacer could not do this: Node's Buffer turns itself into JSON before one sees it. */
function carriable(value: unknown, attachments: Uint8Array[]): unknown {
  if (typeof value === 'number' && !Number.isFinite(value))
    return value > 0 ? 'inf' : value < 0 ? '-inf' : 'nan';
  if (typeof value !== 'object' || !value) return value;
  if (value instanceof Uint8Array) return { $bytes: attachments.push(value) - 1 };
  if (Array.isArray(value)) return value.map((each) => carriable(each, attachments));
  // Few objects need a change, and those that do not are not copied.
  let object = value as Record<string, unknown>;
  for (const name of Object.keys(value)) {
    const member = carriable(object[name], attachments);
    if (member !== object[name]) object = { ...object, [name]: member };
  }
  return object;
}

function jsonOf(message: object, attachments: Uint8Array[]): string {
  const json = JSON.stringify(carriable(message, attachments));
  if (!json.includes('\\ud')) return json;
  return json.replace(LONE_SURROGATE, (_, backslash?: string) => backslash ?? '\ufffd');
}

/** Starts the module's service. */
export function connect(module: Port): Send {
  const port = module._openPort();
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  // The address is found first, since making room there may replace the heap.
  const write = (at: number, bytes: Uint8Array) => module.HEAPU8.set(bytes, at);
  const attachment = (index: number) => {
    const start = module._attachmentStart(port, index);
    return module.HEAPU8.subarray(start, start + module._attachmentLength(port, index));
  };
  const revive = (_: string, value: { $bytes?: unknown; $json?: unknown } | null): unknown => {
    if (typeof value?.$bytes === 'number') return attachment(value.$bytes).slice();
    if (typeof value?.$json === 'number')
      return JSON.parse(decoder.decode(attachment(value.$json)));
    return value;
  };
  return (message) => {
    const attachments: Uint8Array[] = [];
    const json = encoder.encode(jsonOf(message, attachments));
    write(module._beginRequest(port, json.length), json);
    for (const bytes of attachments) write(module._attach(port, bytes.length), bytes);
    const start = module._sendRequest(port);
    const text = decoder.decode(module.HEAPU8.subarray(start, module.HEAPU8.indexOf(0, start)));
    return JSON.parse(text, module._attachmentCount(port) > 0 ? revive : undefined) as Answer;
  };
}

export function clientOf<Requests>(send: Send): Client<Requests> {
  const sender = (lenient: boolean) => (name: unknown, request?: unknown) => {
    const answer = send({ name, request });
    if (!answer.failure) return answer.reply;
    if (lenient && answer.failure.kind !== 'malformed') return null;
    throw new RequestFailed(answer.failure);
  };
  return { call: sender(true), demand: sender(false) } as Client<Requests>;
}

/** Starts a module that has no script of Emscripten's. Its memory goes when the client does. */
export async function startStandalone<Requests>(
  module: WebAssembly.Module,
): Promise<Client<Requests>> {
  // It imports only what the C library would print and exit with.
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const each of WebAssembly.Module.imports(module))
    (imports[each.module] ??= {})[each.name] = () => 0;
  const { exports } = await WebAssembly.instantiate(module, imports);
  (exports._initialize as () => void)();
  const port = {
    ...Object.fromEntries(Object.entries(exports).map(([name, each]) => [`_${name}`, each])),
    get HEAPU8() {
      return new Uint8Array((exports.memory as WebAssembly.Memory).buffer);
    },
  };
  return clientOf(connect(port as Port));
}
