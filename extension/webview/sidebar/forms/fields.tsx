// Labelled controls for the forms.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

import { call, hostIs } from "../../bridge";
import { Icon, IconButton } from "../../controls";
import { text } from "../text";

interface ButtonProps {
  /** Without it, the button submits its form. */
  onClick?: () => void;
  /** For the second half of a double click, which may land on a button that has only just come. */
  onRepeat?: () => void;
  children: ComponentChildren;
  icon?: string;
  busy?: boolean;
  primary?: boolean;
  disabled?: boolean;
  pressed?: boolean;
}

export function Button(props: ButtonProps): JSX.Element {
  return (
    <button
      type={props.onClick ? "button" : "submit"}
      class={props.primary ? "primary" : undefined}
      disabled={props.disabled}
      aria-pressed={props.pressed}
      onClick={({ detail, currentTarget }) => {
        // After a click, Enter would press it again, and by then for the other player.
        if (detail && props.onClick) currentTarget.blur();
        (detail < 2 ? props.onClick : props.onRepeat)?.();
      }}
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

/** Enter submits it from a list as well as from a text box. */
export function Form(props: { onSubmit: () => void; children: ComponentChildren }): JSX.Element {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.target instanceof HTMLSelectElement)) return;
        event.preventDefault();
        event.currentTarget.querySelector<HTMLElement>("[type=submit]")?.click();
      }}
    >
      {props.children}
    </form>
  );
}

interface FoldProps {
  title: string;
  open: boolean;
  onToggle: (open: boolean) => void;
  children: ComponentChildren;
}

export function Fold({ title, open, onToggle, children }: FoldProps): JSX.Element {
  return (
    <>
      <h2>
        <button type="button" class="fold" aria-expanded={open} onClick={() => onToggle(!open)}>
          <Icon name={open ? "chevron-down" : "chevron-right"} />
          {title}
        </button>
      </h2>
      {open && children}
    </>
  );
}

interface Labelled {
  label: string;
  /** A line of explanation under the control. */
  hint?: string;
}

type Tie = { id: string; "aria-describedby"?: string };

function Field(props: Labelled & { children: (tie: Tie) => ComponentChildren }): JSX.Element {
  const id = useId();
  const hintId = props.hint ? `${id}-hint` : undefined;
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <div class="row">{props.children({ id, "aria-describedby": hintId })}</div>
      {props.hint && (
        <p id={hintId} class="hint">
          {props.hint}
        </p>
      )}
    </div>
  );
}

interface SelectProps<Value> extends Labelled {
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): JSX.Element {
  const { label, hint, value, options, onChange } = props;
  return (
    <Field label={label} hint={hint}>
      {(tie) => (
        <select
          {...tie}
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

interface TextProps extends Labelled {
  value: string;
  placeholder?: string;
  disabled?: boolean;
  readOnly?: boolean;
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
    <Field label={props.label} hint={props.hint}>
      {(tie) => (
        <>
          <input
            {...tie}
            class="grow"
            spellcheck={false}
            autocomplete="off"
            value={draft}
            title={draft}
            placeholder={props.placeholder}
            disabled={props.disabled}
            readOnly={props.readOnly}
            onFocus={({ currentTarget }) => props.readOnly && currentTarget.select()}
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
      {hostIs("editor") && (
        <IconButton icon="folder-opened" label={text("browse")} onClick={() => void browse()} />
      )}
    </TextField>
  );
}

interface CheckboxProps {
  label: string;
  /** For screen readers, where the label says too little alone. */
  name?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, name, checked, onChange }: CheckboxProps): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        aria-label={name}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A number as people type it: with full-width digits, or a decimal comma. Else NaN. */
export function parseNumber(typed: string): number {
  const plain = typed.normalize("NFKC").trim().replace(/[,。]/, ".").replace("−", "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}
