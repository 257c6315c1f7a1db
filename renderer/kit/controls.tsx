import { ChevronDown, type LucideIcon, Search } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './controls.module.css';
import { useKeys } from './keys.ts';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'children' | 'onClick'> {
  children: string;
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Shows the icon alone; the text becomes its name and tooltip. */
  iconOnly?: boolean;
  /** A key that presses it while it is on screen. */
  shortcut?: string;
  onClick?(): void;
}

export function Button({ children, look = 'plain', icon: Icon, iconOnly, shortcut, ...rest }: ButtonProps) {
  useKeys(shortcut && rest.onClick && !rest.disabled ? { [shortcut]: rest.onClick } : {});
  return (
    <button
      type="button"
      className={styles.button}
      data-look={look}
      data-icon-only={iconOnly}
      aria-label={iconOnly ? children : undefined}
      aria-keyshortcuts={shortcut}
      title={shortcut ? `${children} (${shortcut})` : iconOnly ? children : undefined}
      {...rest}
    >
      {Icon && <Icon />}
      {!iconOnly && children}
    </button>
  );
}

export function Input(props: ComponentProps<'input'>) {
  return <input className={styles.input} autoComplete="off" spellCheck={false} {...props} />;
}

export function TextArea(props: ComponentProps<'textarea'>) {
  return <textarea className={styles.input} {...props} />;
}

/** A visible label over the control that takes `id`. */
export function Field({ label, children }: { label: string; children(id: string): ReactNode }) {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  /** With it, the field takes several lines. */
  rows?: number;
  required?: boolean;
  placeholder?: string;
  onChange(value: string): void;
}

export function TextField({ label, rows, onChange, ...rest }: TextFieldProps) {
  const shared = {
    ...rest,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <Field label={label}>
      {(id) => (rows ? <TextArea id={id} rows={rows} {...shared} /> : <Input id={id} {...shared} />)}
    </Field>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: NoInfer<Value>): void;
}

export function Select({ label, value, options, onChange, id }: ChoiceProps<string> & { id?: string }) {
  // An address may name a repo or a domain that is not among the options; the control must not hide that.
  const all = options.some((option) => option.value === value)
    ? options
    : [...options, { value, label: value }];
  return (
    <span className={styles.select}>
      <select id={id} aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
        {all.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

export const optionsOf = (names: readonly string[] = []) =>
  names.map((name) => ({ value: name, label: name }));

interface FilterProps extends Omit<ChoiceProps<string>, 'value'> {
  /** The words for leaving it open, which is the empty value. */
  all: string;
  value: string | undefined;
}

/** Narrows a view to one of the options. */
export function Filter({ all, value = '', options, ...rest }: FilterProps) {
  return (
    <span className={styles.filter}>
      <Select value={value} options={[{ value: '', label: all }, ...options]} {...rest} />
    </span>
  );
}

export function RepoFilter({
  repos,
  ...rest
}: Pick<FilterProps, 'value' | 'onChange'> & { repos: readonly string[] | undefined }) {
  return <Filter label="Repo" all="All repos" options={optionsOf(repos)} {...rest} />;
}

export function Segmented<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div className={styles.segmented} role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

/** The view's search box, which `/` reaches. */
export function SearchBox({ label, value, onChange }: Omit<ChoiceProps<string>, 'options'>) {
  return (
    <span className={styles.search}>
      <Search />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) =>
          event.key === 'Enter' && !event.nativeEvent.isComposing && event.currentTarget.blur()
        }
      />
      <kbd>/</kbd>
    </span>
  );
}
