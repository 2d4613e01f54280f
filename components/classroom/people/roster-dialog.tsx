import { FileUp } from 'lucide-react';
import { type ReactNode, useState, useTransition } from 'react';
import { LIMITS } from '@/lib/limits';
import { plural } from '@/lib/text/plural';
import { sizeText } from '@/lib/text/sizes';
import type { RosterPreview } from '@/server/classrooms/people/roster';
import { api, errorText } from '../../api/client';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Checkbox, TextArea } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { FormDialog } from '../form-dialog';
import { Preview } from './roster-preview';

interface Read {
  /** The bytes, in base64. */
  file: string;
  preview: RosterPreview;
}

interface RosterDialogProps {
  classId: string;
  onClose: () => void;
}

async function base64Of(blob: Blob): Promise<string> {
  return btoa(
    Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''),
  );
}

function ConfirmImport({
  classId,
  read: { file, preview },
  onBack,
  onClose,
}: RosterDialogProps & { read: Read; onBack: () => void }): ReactNode {
  const [removeAbsent, setRemoveAbsent] = useState(false);
  const { people, unusable, counts } = preview;
  async function save(): Promise<void> {
    const { added, changed } = await api.classroom.importRoster.mutate({
      id: classId,
      file,
      removeAbsent,
      skipUnusable: true,
    });
    toast(`Roster saved: ${added} new, ${changed} changed.`);
  }
  const action = `Import ${plural(people.length, 'learner')}${unusable.length > 0 ? `, skip ${unusable.length}` : ''}`;
  return (
    <FormDialog
      title="Check the roster"
      description="Nothing is saved until you import it."
      size="lg"
      action={action}
      onSubmit={save}
      onClose={onClose}
    >
      <Preview preview={preview} />
      {counts.absent > 0 && (
        <Checkbox
          label={`Also remove the ${plural(counts.absent, 'saved row')} that this file lacks. Those who have joined stay in the class.`}
          checked={removeAbsent}
          onChange={(event) => setRemoveAbsent(event.target.checked)}
        />
      )}
      <Button size="sm" className="self-start" onClick={onBack}>
        Change the list or the file
      </Button>
    </FormDialog>
  );
}

export function RosterDialog({ classId, onClose }: RosterDialogProps): ReactNode {
  const [pasted, setPasted] = useState('');
  const [read, setRead] = useState<Read>();
  const [error, setError] = useState<string>();
  const [busy, startTransition] = useTransition();

  function preview(blob: Blob): void {
    if (blob.size > LIMITS.rosterBytes)
      return setError(`A roster file can be at most ${sizeText(LIMITS.rosterBytes)}.`);
    setError(undefined);
    startTransition(async () => {
      try {
        const file = await base64Of(blob);
        setRead({ file, preview: await api.classroom.previewRoster.mutate({ id: classId, file }) });
      } catch (failure) {
        setError(errorText(failure));
      }
    });
  }

  if (read)
    return (
      <ConfirmImport classId={classId} read={read} onBack={() => setRead(undefined)} onClose={onClose} />
    );
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        busy={busy}
        disabled={!pasted.trim()}
        onClick={() => preview(new Blob([pasted]))}
      >
        Preview
      </Button>
    </>
  );
  return (
    <Dialog
      title="Import a roster"
      description="A roster shows who has not joined, and carries your school’s IDs into the gradebook."
      size="md"
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <label className="relative flex flex-col items-center gap-1 rounded-card border border-dashed border-edge px-4 py-6 text-center text-sm hover:bg-accent-soft has-focus-visible:outline-2 has-focus-visible:outline-accent">
          <FileUp aria-hidden className="mb-1 size-6 text-accent" />
          <span className="font-medium">Choose a file, or drop it here</span>
          <span className="text-muted">
            CSV or .xlsx, from Canvas, Moodle, Google Classroom or your own spreadsheet
          </span>
          <input
            type="file"
            accept=".csv,.tsv,.txt,.xlsx"
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            onChange={({ target }) => {
              const [file] = target.files ?? [];
              if (file) preview(file);
              // So that the same file, once mended, can be chosen again.
              target.value = '';
            }}
          />
        </label>
        <TextArea
          label="Or paste a list"
          hint="One address a line, Name <address>, or cells copied from a spreadsheet."
          rows={5}
          spellCheck={false}
          value={pasted}
          onChange={(event) => setPasted(event.target.value)}
        />
        {error && (
          <Notice tone="bad" title="Nothing was imported">
            {error}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
