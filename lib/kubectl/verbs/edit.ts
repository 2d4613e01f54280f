import type { KubeObject, Manifest } from '@/lib/cluster/model/objects';
import { shellQuote } from '@/lib/text/shell-quote';
import { FILE_FLAGS, SELECTOR } from '../command/common-flags';
import type { Context } from '../command/context';
import { CommandError } from '../command/errors';
import { findTargets } from '../command/targets';
import type { Verb } from '../command/verb';
import { loadManifests, located, type Loaded } from '../manifests/load';
import { countRewrite, decodeAs, updateObject, VALIDATE } from '../manifests/writing';
import { objectPrinter } from '../printing/formats';
import { qualifiedName } from '../printing/names';

const HEADER =
  '# Change the object below, and save to send it to the cluster. Its status cannot be edited.\n';

function open(context: Context, objects: KubeObject[]): void {
  const [first, second] = objects;
  if (!first) throw new CommandError('edit cancelled, no objects found');
  const format = context.flags.text('output') ?? 'yaml';
  const { namespace } = first.metadata;
  const words = [...objects.map(qualifiedName), ...(namespace ? ['-n', namespace] : [])];
  context.session.edit = {
    name: second ? `${objects.length} objects` : qualifiedName(first),
    text:
      (format === 'yaml' ? HEADER : '') + objectPrinter(format, context.session)(second ? objects : first),
    saveCommand: `kubectl edit ${words.map(shellQuote).join(' ')} --from-stdin`,
  };
}

/** Controllers go on writing statuses while the editor is open, so the version that it showed is no condition. */
function unversioned(manifest: Manifest): Manifest {
  return { ...manifest, metadata: { ...manifest.metadata, resourceVersion: undefined } };
}

function saveOne(context: Context, loaded: Loaded, objects: KubeObject[]): boolean {
  const name = qualifiedName(loaded.manifest);
  const live = objects.find((object) => qualifiedName(object) === name);
  if (!live) throw new CommandError(`${name} is not what was opened: an edit cannot change a kind or a name`);
  countRewrite(context, live);
  const saved = located(loaded, 'editing', () =>
    updateObject(context, live, unversioned(decodeAs(context, loaded.manifest))),
  );
  if (saved !== live) context.print(`${name} edited`);
  return saved !== live;
}

function save(context: Context, objects: KubeObject[]): void {
  const text = context.stdin ?? '';
  context.session.countRead(text);
  let edits = 0;
  context.each(loadManifests(context, [{ source: 'the editor', text }]), (loaded) => {
    edits += Number(saveOne(context, loaded, objects));
  });
  if (!edits && !context.code) context.warn('Edit cancelled, no changes made.');
}

export const edit: Verb = {
  name: 'edit',
  summary: 'Open an object in the editor, and update it on saving.',
  usage: '(TYPE NAME… | TYPE/NAME…)',
  examples: ['kubectl edit deployment web'],
  flags: [
    ...FILE_FLAGS,
    SELECTOR,
    VALIDATE,
    { name: 'output', short: 'o', type: 'string', values: ['yaml', 'json'], help: 'The format to edit in.' },
    {
      name: 'from-stdin',
      type: 'boolean',
      help: "Take standard input as the edited text; this is the editor's Save.",
    },
  ],
  operands: 'objects',
  run: (context) => (context.flags.on('from-stdin') ? save : open)(context, findTargets(context)),
};
