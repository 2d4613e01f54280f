'use client';

import clsx from 'clsx';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { plainFileName } from '@/lib/text/file-name';
import type { RunReply } from '@/server/scenarios/run';
import type { OpenScenario } from '@/server/scenarios/scenarios';
import { PlayerView } from '../player/player-view';
import { MANIFEST_TYPES, readManifestFiles, useFileDrop, useFilePicker } from '../scenarios/files';
import { faultText } from '../scenarios/use-opening';
import type { StageView } from '../stage/stage-options';
import type { PromptHandle } from '../terminal/prompt';
import { SaveStatus, type SaveState } from '../ui/save-status';
import { toast } from '../ui/toast';
import { offered, type Action } from './actions/action';
import { ActionDialog } from './actions/action-dialog';
import { clusterActions } from './actions/cluster-actions';
import { actionsOn } from './actions/object-actions';
import { ObjectButtons } from './actions/object-buttons';
import { fileDraft, freeFileName, requestedDraft, saveAndApply, type Draft } from './editor/draft';
import { EditorPanel, mayDiscard } from './editor/editor-panel';
import { EmptyCluster } from './empty-cluster';
import { Frame } from './frame';
import { ClusterMenu, FilesMenu } from './menus';
import { ConnectionNotice, NoFitNotice } from './notices';
import { usePanes } from './panes';
import { useBench, type Bench } from './session/use-bench';
import { TerminalPanel } from './terminal-panel';
import { TimeControls } from './time-controls';

export interface WorkbenchProps {
  scenario: OpenScenario;
  /** At the left of the toolbar, such as a way back and the page's `h1`. */
  heading?: ReactNode;
  /** At its right. */
  tools?: (bench: Bench) => ReactNode;
  /** Over the terminal. */
  aside?: ReactNode | ((bench: Bench) => ReactNode);
  /** What a phone calls the aside's tab. */
  asideName?: string;
  view?: StageView;
  /** Given, the only `sim` commands that buttons offer, by how they start: `node add`. */
  allowedSim?: readonly string[];
  autoPlay?: boolean;
  /** Run in turn on opening. */
  commands?: readonly string[];
  /** After every command, and after a change of branch. */
  onReply?: (reply: Pick<RunReply, 'challenge'>) => void;
}

/** Such a keyboard covers the stage for as long as the prompt has the focus. */
function hasScreenKeyboard(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}

function saveStateOf({ trouble, unanswered }: Bench): SaveState {
  if (trouble === 'offline') return 'offline';
  if (unanswered) return 'saving';
  return trouble ? 'failed' : 'saved';
}

/** A scenario's stage, terminal, editor and controls. It fills its parent's height; give it a key for each scenario. */
export function Workbench({
  scenario,
  heading,
  tools,
  aside,
  asideName = 'About',
  view: firstView = 'owner',
  allowedSim,
  autoPlay = false,
  commands,
  onReply,
}: WorkbenchProps): ReactNode {
  const bench = useBench(scenario, autoPlay);
  const { cluster } = bench.player;
  const prompt = useRef<PromptHandle>(null);
  const panes = usePanes(aside ? asideName : undefined);
  const [view, setView] = useState(firstView);
  const [draft, setDraft] = useState<Draft>();
  const [asking, setAsking] = useState<Action>();

  const report = useEffectEvent(() => onReply?.({ challenge: bench.challenge }));
  useEffect(() => report(), [bench.challenge]);

  async function edit(next: Draft): Promise<void> {
    if (!(await mayDiscard(draft))) return;
    setDraft(next);
    panes.show('terminal');
  }
  const write = (text = ''): void => void edit(fileDraft(freeFileName(cluster), text));

  async function runAndFollowUp(command: string): Promise<void> {
    panes.show('terminal');
    const reply = await bench.run(command);
    if (reply?.events.length && hasScreenKeyboard()) prompt.current?.blur();
    if (!reply) prompt.current?.offer(command);
    if (reply?.edit) await edit(requestedDraft(reply.edit));
  }
  const runCommand = (command: string): void => void runAndFollowUp(command);
  const choose = (action: Action): void => (action.fields ? setAsking(action) : runCommand(action.command()));

  const begun = useRef(false);
  const begin = useEffectEvent(() => {
    if (begun.current) return;
    begun.current = true;
    for (const command of commands ?? []) void bench.run(command);
    if (!hasScreenKeyboard()) prompt.current?.focus();
  });
  useEffect(() => begin(), []);

  async function upload(files: File[]): Promise<void> {
    panes.show('terminal');
    try {
      for (const { name, text } of await readManifestFiles(files)) {
        void bench.run(saveAndApply(fileDraft(plainFileName(name), text)), { stdin: text });
      }
    } catch (error) {
      toast(faultText(error), { tone: 'bad' });
    }
  }
  const [picker, pickFiles] = useFilePicker(MANIFEST_TYPES, true, (files) => void upload(files));
  const [dropHandlers, dropping] = useFileDrop((files) => void upload(files));

  function openFile(name: string): void {
    const text = cluster.world.files[name] ?? '';
    void edit(fileDraft(name, text, text));
  }

  const header = (
    <>
      <div className="flex min-w-0 flex-1 items-center gap-2">
        {heading}
        <SaveStatus state={saveStateOf(bench)} />
      </div>
      <div className="flex gap-2 @max-4xl:order-1 @max-4xl:w-full @max-md:*:first:flex-1">
        <TimeControls bench={bench} />
        <ClusterMenu actions={offered(clusterActions(cluster), allowedSim)} onChoose={choose} />
        <FilesMenu
          names={Object.keys(cluster.world.files).sort()}
          onOpen={openFile}
          onNew={() => write()}
          onUpload={pickFiles}
        />
      </div>
      {tools?.(bench)}
      {picker}
    </>
  );
  const side = (
    <>
      {draft && (
        <EditorPanel
          key={draft.name}
          bench={bench}
          draft={draft}
          onChange={(change) => setDraft((open) => open && { ...open, ...change })}
          onClose={() => {
            setDraft(undefined);
            if (!hasScreenKeyboard()) prompt.current?.focus();
          }}
        />
      )}
      <ConnectionNotice bench={bench} />
      <TerminalPanel
        {...{ bench, panes, prompt }}
        suggestive={scenario.purpose === 'sandbox' || scenario.purpose === 'lesson'}
        onCommand={runCommand}
        onManifest={write}
      />
    </>
  );
  const notices = scenario.purpose !== 'challenge' && <NoFitNotice bench={bench} />;

  return (
    <Frame
      {...{ panes, header, notices, side }}
      data-immersive={heading !== undefined || undefined}
      aside={typeof aside === 'function' ? aside(bench) : aside}
      {...dropHandlers}
      className={clsx(dropping && 'bg-accent-soft outline-2 -outline-offset-4 outline-accent outline-dashed')}
    >
      <PlayerView
        player={bench.player}
        segmentNoun="command"
        className="h-full"
        view={view}
        onViewChange={setView}
        empty={<EmptyCluster onCommand={runCommand} onWrite={() => write()} />}
        actions={(object) => (
          <ObjectButtons actions={offered(actionsOn(object, cluster), allowedSim)} onChoose={choose} />
        )}
      />
      {asking && <ActionDialog action={asking} onRun={runCommand} onClose={() => setAsking(undefined)} />}
    </Frame>
  );
}
