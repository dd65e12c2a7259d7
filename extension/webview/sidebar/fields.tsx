// Labelled controls for the forms.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

import { call } from "../bridge";
import { Icon, IconButton, isComposing } from "../controls";
import { text } from "./text";

interface ButtonProps {
  onClick: () => void;
  children: ComponentChildren;
  icon?: string;
  busy?: boolean;
  primary?: boolean;
  disabled?: boolean;
  pressed?: boolean;
}

/** The second half of a double click does nothing: two passes would end the game. */
export function Button(props: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={props.primary ? "primary" : undefined}
      disabled={props.disabled}
      aria-pressed={props.pressed}
      onClick={(event) => event.detail < 2 && props.onClick()}
    >
      {(props.busy ?? false) ? (
        <Icon name="loading" spin />
      ) : (
        props.icon && <Icon name={props.icon} />
      )}
      {props.children}
    </button>
  );
}

interface FieldProps {
  label: string;
  children: (id: string) => ComponentChildren;
}

function Field({ label, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="row">{children(id)}</div>
    </div>
  );
}

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): JSX.Element {
  const { label, value, options, onChange } = props;
  return (
    <Field label={label}>
      {(id) => (
        <select
          id={id}
          class="grow"
          value={value}
          onChange={(event) => onChange(options[event.currentTarget.selectedIndex]![0])}
        >
          {options.map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  /** On every keystroke. */
  onInput?: (value: string) => void;
  /** On Enter, or on leaving the field. */
  onCommit?: (value: string) => void;
  children?: ComponentChildren;
}

export function TextField(props: TextProps): JSX.Element {
  const [draft, setDraft] = useState(props.value);
  useLayoutEffect(() => setDraft(props.value), [props.value]);
  return (
    <Field label={props.label}>
      {(id) => (
        <>
          <input
            id={id}
            class="grow"
            spellcheck={false}
            autocomplete="off"
            value={draft}
            title={draft}
            placeholder={props.placeholder}
            onInput={({ currentTarget: { value } }) => {
              setDraft(value);
              props.onInput?.(value);
            }}
            onChange={(event) => props.onCommit?.(event.currentTarget.value)}
          />
          {props.children}
        </>
      )}
    </Field>
  );
}

export function FolderField(props: TextProps & { onCommit: (path: string) => void }): JSX.Element {
  const browse = async (): Promise<void> => {
    const picked = await call("host/browse", { from: props.value || (props.placeholder ?? "") });
    if (picked !== null) props.onCommit(picked);
  };
  return (
    <TextField {...props}>
      <IconButton icon="folder-opened" label={text("browse")} onClick={() => void browse()} />
    </TextField>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** Enter in a text box, unless it belongs to an input method. */
export function isSubmit(event: KeyboardEvent): boolean {
  return event.key === "Enter" && event.target instanceof HTMLInputElement && !isComposing(event);
}

/** A number as people type it: with full-width digits, or a decimal comma. Else NaN. */
export function parseNumber(typed: string): number {
  const plain = typed.normalize("NFKC").trim().replace(/[,。]/, ".").replace("−", "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}
