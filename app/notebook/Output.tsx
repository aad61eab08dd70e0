import { memo, useState, type ReactNode } from 'react';
import type { CellReport } from '../../engine/notebook/reports';
import { pictureShowsValue } from '../state/outcome';

/** The characters shown from each end of a long text. Laying it all out at each keystroke would stall the page. */
const END_LENGTH = 10_000;

function Clipped({ text, kind }: { text: string; kind: 'stdout' | 'value' }): ReactNode {
  const [unclipped, setUnclipped] = useState<string>();
  const omitted = text === unclipped ? 0 : text.length - 2 * END_LENGTH;
  const shown = omitted > 0 ? `${text.slice(0, END_LENGTH)}\n…\n${text.slice(-END_LENGTH)}` : text;
  return (
    <>
      <pre className={`cell-${kind}`} data-testid={kind}>
        {shown}
      </pre>
      {omitted > 0 && (
        <p className="cell-omitted">
          {omitted.toLocaleString('en')} characters in the middle are not shown.
          <button className="button small" onClick={() => setUnclipped(text)}>
            Show them
          </button>
        </p>
      )}
    </>
  );
}

export const Output = memo(function Output(props: { report: CellReport; dimmed: boolean }): ReactNode {
  const { report, dimmed } = props;
  const value = report.value && !pictureShowsValue(report) ? report.value : undefined;
  if (!report.stdout && !value) return null;
  return (
    <div className="cell-output" data-dimmed={dimmed}>
      {report.stdout && <Clipped text={report.stdout} kind="stdout" />}
      {value && <Clipped text={value} kind="value" />}
    </div>
  );
});
