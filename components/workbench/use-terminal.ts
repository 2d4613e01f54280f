import { useEffect, useEffectEvent, useRef, useState, type FocusEvent, type RefObject } from 'react';
import { plainFileName } from '@/lib/text/file-name';
import { readManifestFiles } from '../scenarios/files';
import { faultText } from '../scenarios/use-opening';
import type { PromptHandle } from '../terminal/prompt';
import { toast } from '../ui/toast';
import { fileDraft, freeFileName, requestedDraft, saveAndApply, type Draft } from './editor/draft';
import { mayDiscard } from './editor/editor-panel';
import type { Panes } from './panes';
import type { Bench, RunOptions } from './session/use-bench';

/** The ways in to a scenario: its prompt, its editor and uploaded files. All of them end as commands. */
interface Terminal {
  run: (command: string, options?: RunOptions) => void;
  upload: (files: File[]) => void;
  /** What the editor holds, while it is open. */
  draft: Draft | undefined;
  newFile: (text?: string) => void;
  openFile: (name: string) => void;
  changeDraft: (change: Partial<Draft>) => void;
  closeEditor: () => void;
  /** For the element around the workbench: when a focused button goes away, the prompt takes over. */
  onFocus: (event: FocusEvent) => void;
}

/** Such a keyboard covers the stage for as long as the prompt has the focus. */
function hasScreenKeyboard(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}

export function useTerminal(
  bench: Bench,
  panes: Panes,
  prompt: RefObject<PromptHandle | null>,
  opening: readonly string[] = [],
): Terminal {
  const { cluster } = bench.player;
  const [draft, setDraft] = useState<Draft>();
  const focusPrompt = (): void => void (hasScreenKeyboard() || prompt.current?.focus());

  const begun = useRef(false);
  const begin = useEffectEvent(() => {
    if (begun.current) return;
    begun.current = true;
    for (const command of opening) void bench.run(command);
    focusPrompt();
  });
  useEffect(() => begin(), []);

  const focused = useRef<Element>(undefined);
  useEffect(() => {
    if (focused.current?.isConnected !== false) return;
    focused.current = undefined;
    if (document.activeElement === document.body) focusPrompt();
  });

  async function edit(next: Draft): Promise<void> {
    if (!(await mayDiscard(draft))) return;
    setDraft(next);
    panes.show('terminal');
  }

  async function run(command: string, options?: RunOptions): Promise<void> {
    panes.show('terminal');
    const reply = await bench.run(command, options);
    if (reply?.events.length && hasScreenKeyboard()) prompt.current?.blur();
    if (!reply) prompt.current?.offer(command);
    if (reply?.edit) await edit(requestedDraft(reply.edit));
  }

  async function upload(files: File[]): Promise<void> {
    panes.show('terminal');
    for (const { name, text } of await readManifestFiles(files))
      void bench.run(saveAndApply(fileDraft(plainFileName(name), text)), { stdin: text });
  }

  return {
    run: (command, options) => void run(command, options),
    upload: (files) => void upload(files).catch((error: unknown) => toast(faultText(error), { tone: 'bad' })),
    draft,
    newFile: (text = '') => void edit(fileDraft(freeFileName(cluster), text)),
    openFile(name) {
      const text = cluster.world.files[name] ?? '';
      void edit(fileDraft(name, text, text));
    },
    changeDraft: (change) => setDraft((open) => open && { ...open, ...change }),
    closeEditor() {
      setDraft(undefined);
      focusPrompt();
    },
    onFocus({ target, currentTarget }) {
      // A menu or a dialog hands the focus back by itself.
      focused.current = currentTarget.contains(target) ? target : undefined;
    },
  };
}
