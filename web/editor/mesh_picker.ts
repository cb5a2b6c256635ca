// Chooses what a shader is drawn on. That is part of its text, so a choice is an edit.

import { BUILTIN_MESHES } from '../api/protocol.ts';
import { isMeshName } from '../element/bundle.ts';
import { make, refill, whenChanged } from '../element/dom.ts';
import type { EditorHost } from '../element/editor_host.ts';
import { listed } from '../store/address.ts';
import type { CodeEditor } from './code_editor.ts';
import { nameAmong } from './file_names.ts';
import { editorIcon } from './icons.ts';
import { type Choice, menu } from './menu.ts';
import { readMeshFiles } from './mesh_files.ts';
import type { Messages } from './messages.ts';
import type { EditingSession } from './session.ts';

export interface MeshPickerParts {
  host: EditorHost;
  messages: Messages;
  code: CodeEditor;
  session(): EditingSession;
  askForFiles(): void;
}

/** No mesh can have this name. */
const CHOOSE = '"';
const [QUAD, ...SHAPES] = BUILTIN_MESHES;

function choiceOf(mesh: string): Choice {
  if (mesh === QUAD) return [mesh, 'none (a bare quad)'];
  return [mesh, /^\d+$/.test(mesh) ? `${mesh} bare vertices` : mesh];
}

export class MeshPicker {
  readonly #element = make('div', { class: 'sampler mesh', part: 'mesh' });
  readonly #parts: MeshPickerParts;

  constructor(parts: MeshPickerParts) {
    this.#parts = parts;
  }

  /** Undefined if no mesh would make a difference to the shader. */
  render(): HTMLElement | undefined {
    const { driver, text } = this.#parts.host;
    const choice = driver.ask('meshChoice');
    if (!choice) return undefined;
    this.#build([choice.mesh, ...Object.keys(text.latest.images).filter(isMeshName)]);
    return this.#element;
  }

  /** Keeps the files, and draws the mesh. `known` are the names that the shader has for them. */
  async receive(chosen: File[], known: string[]): Promise<void> {
    const { host, messages } = this.#parts;
    const session = this.#parts.session();
    const files = await readMeshFiles(chosen, known, host.text.latest.images);
    if (session !== this.#parts.session()) return;
    const { images } = host.text.latest;
    const names = Object.keys(files);
    const updated = names.filter((name) => Object.hasOwn(images, name));
    session.change({ images: { ...images, ...files } });
    const mesh = names.find(isMeshName);
    const refusal = mesh && !known.includes(mesh) && (await this.#choose(mesh));
    const unused = chosen.filter(({ name }) => !isMeshName(name) && !nameAmong(names, name));
    const remarks = [
      updated.length > 0 && `Updated ${listed(updated)}.`,
      refusal && `\`${mesh}\` is kept. ${refusal}`,
      unused.length > 0 &&
        `Left out ${listed(unused.map(({ name }) => name))}: only a mesh’s shape is read.`,
    ].filter(Boolean);
    if (remarks.length > 0) messages.show('opening', remarks.join(' '));
  }

  /** Resolves to why it cannot, if so. */
  async #choose(mesh: string): Promise<string | undefined> {
    const { host, code } = this.#parts;
    const session = this.#parts.session();
    await session.flush();
    if (session !== this.#parts.session()) return undefined;
    const edited = !host.text.pending && host.driver.ask('textWithMesh', { name: mesh });
    if (!edited) return 'Mend the shader’s errors first, and then choose the mesh.';
    if (!host.driver.ask('meshChoice'))
      return 'This shader reads nothing from a mesh. Once it has an input, such as `in vec3 vNormal`, you can choose one below the code.';
    const { files } = host.text.latest;
    if (files[edited.name] === edited.text) return undefined;
    code.replace(edited.name, files[edited.name] ?? '', edited.text);
    session.change({ files: { ...files, [edited.name]: edited.text } });
    return undefined;
  }

  readonly #build = whenChanged<string[]>(([drawn = '', ...files]) => {
    const names = new Set([...SHAPES, ...files, drawn, QUAD]);
    const choices: Choice[] = [...[...names].map(choiceOf), [CHOOSE, 'Choose a file…']];
    const select = menu('Mesh', choices, drawn, async (mesh) => {
      const { messages } = this.#parts;
      messages.clear('opening');
      const refusal = mesh === CHOOSE ? this.#parts.askForFiles() : await this.#choose(mesh);
      if (refusal) messages.show('opening', refusal);
      if (refusal || mesh === CHOOSE) select.value = drawn;
    });
    refill(this.#element, [editorIcon('mesh'), make('span', {}, 'Mesh'), select]);
  });
}
