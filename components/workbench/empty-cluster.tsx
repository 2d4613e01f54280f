import type { ReactNode } from 'react';
import { Button } from '../ui/button';

const SAMPLE_COMMAND = 'kubectl create deployment web --image=nginx:1.27 --replicas=3';

interface EmptyClusterProps {
  onCommand: (command: string) => void;
  onWrite: () => void;
}

export function EmptyCluster({ onCommand, onWrite }: EmptyClusterProps): ReactNode {
  return (
    <div className="@2xl:px-4">
      <p className="text-base font-semibold text-ink">Nothing runs here yet</p>
      <p className="mt-1">Type a command, or drop YAML files on this page.</p>
      <div className="mt-3 flex flex-wrap justify-center gap-2">
        <Button variant="primary" title={SAMPLE_COMMAND} onClick={() => onCommand(SAMPLE_COMMAND)}>
          Create a Deployment
        </Button>
        <Button onClick={onWrite}>Write a manifest</Button>
      </div>
    </div>
  );
}
