import { DoorOpen, GraduationCap } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '../ui/button';
import { Card } from '../ui/card';
import { Notice } from '../ui/notice';
import { CreateClassForm } from './create-class';
import { CodeForm } from './joining/code-form';

function Way({
  icon,
  title,
  text,
  children,
}: {
  icon: ReactNode;
  title: string;
  text: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Card className="flex min-w-0 flex-col gap-2">
      <h2 className="flex items-center gap-2 font-semibold [&_svg]:size-5 [&_svg]:text-accent">
        {icon}
        {title}
      </h2>
      <p className="flex-1 pb-2 text-sm text-muted">{text}</p>
      {children}
    </Card>
  );
}

/** Joining a class, and starting one. */
export function WaysIn({ creating }: { creating: 'allowed' | 'restricted' | 'needs-account' }): ReactNode {
  return (
    <div className="grid gap-3 md:grid-cols-2">
      <Way
        icon={<DoorOpen aria-hidden />}
        title="Join a class"
        text="Type the code that your instructor gave you. You will see what they can see before you join."
      >
        <CodeForm />
      </Way>
      <Way
        icon={<GraduationCap aria-hidden />}
        title="Teach a class"
        text="Put a code on the projector, and watch who is where and what the room has misunderstood. Grades go to Canvas or Moodle as a file."
      >
        {creating === 'allowed' && <CreateClassForm />}
        {creating === 'restricted' && (
          <Notice>On this server, only chosen accounts can create classes. Ask its operator.</Notice>
        )}
        {creating === 'needs-account' && (
          <ButtonLink href="/sign-in?next=%2Fclasses" variant="primary" className="self-start">
            Sign in to create a class
          </ButtonLink>
        )}
      </Way>
    </div>
  );
}
