import { type ReactNode, useState, useTransition } from 'react';
import { LIMITS } from '@/lib/limits';
import { plural } from '@/lib/text/plural';
import { sizeText } from '@/lib/text/sizes';
import type { RosterPreview } from '@/server/classrooms/people/roster';
import { api, errorText } from '../../api/client';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { useAction } from '../use-action';
import { RosterCheck } from './roster-check';
import { RosterSource } from './roster-source';

const CHOOSING = {
  title: 'Import a roster',
  description: 'A roster shows who has not joined, and carries your school’s IDs into the gradebook.',
  size: 'md',
} as const;

const CHECKING = {
  title: 'Check the roster',
  description: 'Nothing is saved until you import it.',
  size: 'lg',
} as const;

async function base64Of(blob: Blob): Promise<string> {
  return btoa(
    Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''),
  );
}

function importWords({ people, unusable }: RosterPreview): string {
  return `Import ${plural(people.length, 'learner')}${unusable.length > 0 ? `, skip ${unusable.length}` : ''}`;
}

/** Both steps are one dialog, so that closing it returns the focus to the button that opened it. */
export function RosterDialog({ classId: id, onClose }: { classId: string; onClose: () => void }): ReactNode {
  const [pasted, setPasted] = useState('');
  const [read, setRead] = useState<{ file: string; preview: RosterPreview; removeAbsent?: boolean }>();
  const [unreadable, setUnreadable] = useState<string>();
  const [reading, startReading] = useTransition();
  const saving = useAction('inline');
  const error = read ? saving.error : unreadable;

  function preview(blob: Blob): void {
    if (blob.size > LIMITS.rosterBytes)
      return setUnreadable(`A roster file can be at most ${sizeText(LIMITS.rosterBytes)}.`);
    setUnreadable(undefined);
    startReading(async () => {
      try {
        const file = await base64Of(blob);
        setRead({ file, preview: await api.classroom.previewRoster.mutate({ id, file }) });
      } catch (failure) {
        setUnreadable(errorText(failure));
      }
    });
  }

  async function save(file: string, removeAbsent?: boolean): Promise<void> {
    const { added, changed } = await api.classroom.importRoster.mutate({
      id,
      file,
      removeAbsent,
      skipUnusable: true,
    });
    toast(`Roster saved: ${added} new, ${changed} changed.`);
    onClose();
  }

  const footer = (
    <>
      {read && (
        <Button variant="ghost" className="mr-auto" onClick={() => setRead(undefined)}>
          Change the list or the file
        </Button>
      )}
      <Button onClick={onClose}>Cancel</Button>
      {read ? (
        <Button
          key="import"
          variant="primary"
          busy={saving.busy}
          onClick={() => saving.run(() => save(read.file, read.removeAbsent))}
        >
          {importWords(read.preview)}
        </Button>
      ) : (
        <Button
          key="preview"
          variant="primary"
          busy={reading}
          disabled={!reading && !pasted.trim()}
          onClick={() => preview(new Blob([pasted]))}
        >
          Preview
        </Button>
      )}
    </>
  );
  return (
    <Dialog {...(read ? CHECKING : CHOOSING)} footer={footer} onClose={onClose}>
      <div className="flex flex-col gap-4">
        {error && (
          <Notice tone="bad" title="Nothing was imported">
            {error}
          </Notice>
        )}
        {read ? (
          <RosterCheck preview={read.preview} />
        ) : (
          <RosterSource pasted={pasted} onPaste={setPasted} onFile={preview} />
        )}
        {read && read.preview.counts.absent > 0 && (
          <Checkbox
            label={`Also remove the ${plural(read.preview.counts.absent, 'saved row')} that this file lacks. Those who have joined stay in the class.`}
            checked={read.removeAbsent ?? false}
            onChange={(event) => setRead({ ...read, removeAbsent: event.target.checked })}
          />
        )}
      </div>
    </Dialog>
  );
}
