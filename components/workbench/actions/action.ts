export interface ActionField {
  label: string;
  initial?: string;
  hint?: string;
  type?: 'number';
  optional?: boolean;
  /** The only values that it takes. */
  choices?: readonly string[];
  /** Values to pick from, or to ignore. */
  suggestions?: readonly string[];
}

/** A button on the stage is a command. One with fields asks for them first. */
export interface Action {
  label: string;
  /** What will happen, for an action that asks first. */
  about?: string;
  fields?: ActionField[];
  /** Given the value of each field. */
  command: (...values: string[]) => string;
  danger?: boolean;
}

export function initialValues({ fields = [] }: Action): string[] {
  return fields.map(({ initial = '' }) => initial);
}

/** Leaves out the `sim` actions that a challenge would refuse. */
export function offered(actions: Action[], allowedSim: readonly string[] | undefined): Action[] {
  return actions.filter((action) => {
    const command = `${action.command(...initialValues(action))} `;
    return (
      !allowedSim ||
      !command.startsWith('sim ') ||
      allowedSim.some((start) => command.startsWith(`sim ${start} `))
    );
  });
}
