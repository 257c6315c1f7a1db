import { Bar, BarChart, Line, LineChart, ReferenceLine, XAxis, YAxis } from 'recharts';
import {
  FILL,
  Grid,
  GUIDE,
  NAME_AXIS,
  STILL,
  TEXT,
  TIME_AXIS,
  Tip,
  type TipText,
  valueAxis,
} from './parts.tsx';
import { type Bars, colorOf, type Lines, type Plotted, type Series } from './series.ts';

const NAME_LENGTH = 22;
const MOST_DOTS = 40;

/** Keeps the lines and bars behind a label from striking it out. */
const HALO = {
  stroke: 'var(--surface)',
  strokeWidth: 4,
  strokeLinejoin: 'round',
  paintOrder: 'stroke',
} as const;

/** recharts spreads each element of its data over a shape's props, so a row's own fields are kept from it. */
interface Point<Row> {
  row: Row;
}
const pointsOf = <Row,>(rows: readonly Row[]): Point<Row>[] => rows.map((row) => ({ row }));

const shorten = (name: string) => {
  const characters = [...name];
  return characters.length > NAME_LENGTH ? `${characters.slice(0, NAME_LENGTH - 1).join('')}…` : name;
};

function tipOf<Row>({ by, series, unit, note }: Plotted<Row>) {
  return ({ row }: Point<Row>): TipText => ({
    title: by.label(row),
    lines: [
      ...series.flatMap((one, index) => {
        const value = one.value(row);
        return value === null
          ? []
          : { name: one.name, value: unit.format(value), color: colorOf(one, index) };
      }),
      ...(note ? [{ name: note.name, value: note.text(row) }] : []),
    ],
  });
}

function Level({ level, side }: { level: Plotted<never>['level']; side: 'x' | 'y' }) {
  if (!level) return null;
  const label = { ...TEXT, ...HALO, value: level.name, position: 'insideTopLeft' as const };
  return <ReferenceLine {...GUIDE} {...{ [side]: level.value }} label={label} ifOverflow="extendDomain" />;
}

export function BarPlot<Row>(props: Bars<Row>) {
  const { rows, by, series, unit, level, stacked, horizontal, onPick } = props;
  const names = { ...NAME_AXIS, dataKey: ({ row }: Point<Row>) => by.label(row), tickFormatter: shorten };
  return (
    <BarChart {...FILL} data={pointsOf(rows)} layout={horizontal ? 'vertical' : 'horizontal'}>
      <Grid lines={horizontal ? 'vertical' : 'horizontal'} />
      {horizontal ? <XAxis {...valueAxis('x', unit)} /> : <XAxis {...names} />}
      {horizontal ? <YAxis {...names} width="auto" interval={0} /> : <YAxis {...valueAxis('y', unit)} />}
      <Tip cursor="band">{tipOf(props)}</Tip>
      {series.map((one, index) => (
        <Bar
          {...STILL}
          key={one.name}
          name={one.name}
          dataKey={({ row }: Point<Row>) => one.value(row)}
          fill={colorOf(one, index)}
          stackId={stacked ? 'all' : undefined}
          maxBarSize={horizontal ? 18 : 36}
          cursor={onPick && 'pointer'}
          onClick={({ payload }) => onPick?.(payload.row)}
        />
      ))}
      <Level level={level} side={horizontal ? 'x' : 'y'} />
    </BarChart>
  );
}

/** Among many rows, only a value between two gaps has a dot: no line would show it. */
function hasDot<Row>(rows: readonly Row[], { value }: Series<Row>, at: number): boolean {
  const isKnown = (row: Row | undefined) => row !== undefined && value(row) !== null;
  return isKnown(rows[at]) && (rows.length <= MOST_DOTS || !(isKnown(rows[at - 1]) || isKnown(rows[at + 1])));
}

export function LinePlot<Row>(props: Lines<Row>) {
  const { rows, by, series, unit, level, time, isThin } = props;
  return (
    <LineChart {...FILL} data={pointsOf(rows)}>
      <Grid />
      {time ? (
        <XAxis
          {...TIME_AXIS}
          dataKey={({ row }: Point<Row>) => time.of(row)}
          tickFormatter={(ms) => time.tick(Number(ms))}
        />
      ) : (
        <XAxis {...NAME_AXIS} dataKey={({ row }: Point<Row>) => by.label(row)} />
      )}
      <YAxis {...valueAxis('y', unit)} />
      <Tip cursor="rule">{tipOf(props)}</Tip>
      {series.map((one, index) => (
        <Line
          {...STILL}
          key={one.name}
          name={one.name}
          dataKey={({ row }: Point<Row>) => one.value(row)}
          stroke={colorOf(one, index)}
          strokeWidth={1.75}
          strokeDasharray={one.dashed ? '3 4' : undefined}
          dot={({ cx, cy, payload, index: at }) => {
            const [color, thin] = [colorOf(one, index), isThin?.(payload.row)];
            if (cy == null || !(thin || hasDot(rows, one, at))) return null;
            return (
              <circle
                {...{ cx, cy }}
                r={thin ? 3 : 2}
                fill={thin ? 'var(--surface)' : color}
                stroke={color}
              />
            );
          }}
          activeDot={{ r: 4, stroke: 'var(--surface)' }}
        />
      ))}
      <Level level={level} side="y" />
    </LineChart>
  );
}
