import { type RefCallback, useCallback, useState } from 'react';

/** An element's width in whole pixels, and the ref that measures it. */
export function useWidth(): [width: number, measure: RefCallback<HTMLElement>] {
  const [width, setWidth] = useState(0);
  const measure = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);
  return [width, measure];
}
