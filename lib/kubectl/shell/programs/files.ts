import { shellQuote } from '@/lib/text/shell-quote';
import { fileNames, findFile, readFile, removeFile, writableName } from '../../command/files';
import type { Verb } from '../../command/verb';
import { alignRows } from '../../printing/align';
import { inputText } from './input';

export const ls: Verb = {
  name: 'ls',
  summary: "List this scenario's files.",
  usage: '[FILE…]',
  operands: 'files',
  flags: [
    { name: 'long', short: 'l', type: 'boolean', help: 'With their sizes in bytes.' },
    { name: 'all', short: 'a', type: 'boolean', help: 'Also those whose name starts with a dot.' },
  ],
  run(context) {
    const { args, flags } = context;
    const names =
      args.length && args[0] !== '.'
        ? [...new Set(args)]
        : fileNames(context).filter((name) => flags.on('all') || !name.startsWith('.'));
    const rows = names.map((name) => {
      const bytes = new TextEncoder().encode(context.session.counted(readFile(context, name))).length;
      return flags.on('long') ? [String(bytes), name] : [name];
    });
    context.write(alignRows(rows));
  },
};

export const cat: Verb = {
  name: 'cat',
  summary: 'Print files.',
  usage: '[FILE…]',
  examples: ['cat web.yaml', 'cat > web.yaml <<EOF'],
  operands: 'files',
  run: (context) => context.write(inputText(context)),
};

export const rm: Verb = {
  name: 'rm',
  summary: 'Remove files.',
  usage: 'FILE…',
  operands: 'files',
  flags: [{ name: 'force', short: 'f', type: 'boolean', help: 'An absent file is no error.' }],
  run(context) {
    if (!context.args.length) throw context.misuse('name a file to remove');
    const names = context.args.filter(
      (name) => !context.flags.on('force') || findFile(context, name) !== undefined,
    );
    context.each(names, (name) => removeFile(context, name));
  },
};

export const vi: Verb = {
  name: 'vi',
  aliases: ['vim', 'nano'],
  summary: 'Open a file, new or not, in the editor.',
  usage: 'FILE',
  operands: 'files',
  run(context) {
    const [path, ...extra] = context.args;
    if (path === undefined || extra.length) throw context.misuse('name one file to edit');
    const name = writableName(path);
    context.session.edit = {
      name,
      text: findFile(context, name) ?? '',
      saveCommand: `cat > ${shellQuote(name)}`,
    };
  },
};
