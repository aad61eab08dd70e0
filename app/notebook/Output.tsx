import { memo, type ReactNode } from 'react';
import type { CellReport } from '../../engine/notebook/reports';
import { downloadText } from '../state/download';
import { pictureShowsValue } from '../state/outcome';

/** The characters shown from each end of a long text. Laying out megabytes would freeze the page. */
const END_LENGTH = 10_000;

function Clipped({ text, kind }: { text: string; kind: 'stdout' | 'value' }): ReactNode {
  const omitted = text.length - 2 * END_LENGTH;
  const shown = omitted > 0 ? `${text.slice(0, END_LENGTH)}\n…\n${text.slice(-END_LENGTH)}` : text;
  return (
    <>
      <pre className={`cell-${kind}`} data-testid={kind}>
        {shown}
      </pre>
      {omitted > 0 && (
        <p className="cell-omitted">
          {omitted.toLocaleString('en')} characters in the middle are not shown.
          <button className="button small" onClick={() => downloadText('output.txt', text, 'text/plain')}>
            Download all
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
