import type { ReactNode } from 'react';
import type { Variable } from '../../engine/notebook/reports';
import { formatShape } from '../../engine/tensor/shape';

export function NameAndShape({ variable: { name, tensor } }: { variable: Variable }): ReactNode {
  return (
    <>
      <span className="row-name">{name}</span>{' '}
      <span className="row-shape">{tensor && formatShape(tensor.shape)}</span>
    </>
  );
}
