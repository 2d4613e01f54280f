import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { ensureUser, errorText } from '../api/client';
import { FileError } from './files';

export function faultText(error: unknown): string {
  return error instanceof FileError ? error.message : errorText(error);
}

interface Opening {
  /** The key of the choice that is being opened. */
  busy: string | undefined;
  error: string | undefined;
  open: (key: string, make: () => Promise<{ id: string }>, query?: string) => void;
}

/** Makes a scenario, as a guest if need be, and goes to it. */
export function useOpening(): Opening {
  const router = useRouter();
  const [state, setState] = useState<{ busy?: string; error?: string }>({});
  return {
    busy: state.busy,
    error: state.error,
    open(key, make, query = '') {
      if (state.busy) return;
      setState({ busy: key });
      ensureUser()
        .then(make)
        .then(
          ({ id }) => router.push(`/sandbox/${id}${query}`),
          (error: unknown) => setState({ error: faultText(error) }),
        );
    },
  };
}
