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
