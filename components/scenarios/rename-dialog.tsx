import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { LIMITS } from '@/lib/limits';
import { api, errorText } from '../api/client';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/field';

interface RenameDialogProps {
  scenario: { id: string; name: string };
  onRenamed: (name: string) => void;
  onClose: () => void;
}

export function RenameDialog({ scenario, onRenamed, onClose }: RenameDialogProps): ReactNode {
  const [name, setName] = useState(scenario.name);
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const formId = useId();

  async function rename(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!name.trim()) return setState({ error: 'Give it a name.' });
    setState({ busy: true });
    try {
      await api.scenario.rename.mutate({ id: scenario.id, name });
      onRenamed(name.trim());
      onClose();
    } catch (error) {
      setState({ error: errorText(error) });
    }
  }

  return (
    <Dialog
      title="Rename scenario"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" form={formId} busy={state.busy}>
            Rename
          </Button>
        </>
      }
    >
      <form id={formId} onSubmit={(event) => void rename(event)}>
        <TextField
          label="Name"
          maxLength={LIMITS.nameLength}
          value={name}
          error={state.error}
          onChange={(event) => setName(event.target.value)}
        />
      </form>
    </Dialog>
  );
}
