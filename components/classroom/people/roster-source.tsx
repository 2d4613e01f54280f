import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { TextArea } from '../../ui/field';

interface RosterSourceProps {
  pasted: string;
  onPaste: (text: string) => void;
  onFile: (file: File) => void;
}

export function RosterSource({ pasted, onPaste, onFile }: RosterSourceProps): ReactNode {
  return (
    <>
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
            if (file) onFile(file);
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
        onChange={(event) => onPaste(event.target.value)}
      />
    </>
  );
}
