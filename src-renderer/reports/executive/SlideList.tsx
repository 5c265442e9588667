import './slides.css';
import {
  draggable,
  dropTargetForElements,
} from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { Button, Menu, MenuDivider, MenuItem, PopoverNext } from '@blueprintjs/core';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { useFormContext, useFormState, useWatch } from 'react-hook-form';
import { z } from 'zod';
import { Measure, MEASURE_NAMES } from '../../../src-shared/reports/executive/figures.ts';
import {
  MOST_SLIDES,
  newSlide,
  PLAIN_KINDS,
  type Slide,
  SLIDE_NAMES,
  Slides,
} from '../../../src-shared/reports/executive/slides.ts';
import { randomKey } from '../../host/keys.ts';

/** In a form, each slide already has its defaults. */
export const TypedSlides = z.preprocess((typed: Slide[]) => typed, Slides);

interface WithSlides {
  slides: Slide[];
}

interface Props {
  /** The place of the slide that is open. */
  at: number;
  onOpen: (id: string) => void;
  isLocked: boolean;
  thumbnail?: (slide: Slide) => ReactNode;
  /** Stores a picture and gives its slide. Without it, none can be added. */
  upload?: (file: File) => Promise<Slide | undefined>;
}

/** The slides of the surrounding form, to be added, moved, hidden and removed. */
export function SlideList({ at, onOpen, isLocked, thumbnail, upload }: Props): ReactNode {
  const { setValue, getValues, clearErrors } = useFormContext<WithSlides>();
  const slides = useWatch<WithSlides, 'slides'>({ name: 'slides' });
  const { errors } = useFormState<WithSlides>();
  const picker = useRef<HTMLInputElement>(null);
  const slide = slides[at];

  function set(next: Slide[], open: Slide | undefined): void {
    if (isLocked) return;
    clearErrors('slides');
    setValue('slides', next, { shouldDirty: true });
    if (open) onOpen(open.id);
  }
  const add = (it: Slide): void => set(getValues('slides').toSpliced(at + 1, 0, it), it);
  function move(from: number, to: number): void {
    const moved = slides[from];
    if (moved && slides[to]) set(slides.toSpliced(from, 1).toSpliced(to, 0, moved), moved);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    if (event.altKey) move(at, at + by);
    else onOpen(slides[at + by]?.id ?? slide?.id ?? '');
  }

  const item = (what: Parameters<typeof newSlide>[0], text: string): ReactNode => (
    <MenuItem key={what} text={text} onClick={() => add(newSlide(what, randomKey()))} />
  );
  const menu = (
    <Menu className="slide-menu">
      {upload && <MenuItem text="Image…" onClick={() => picker.current?.click()} />}
      {PLAIN_KINDS.map((it) => item(it, SLIDE_NAMES[it]))}
      <MenuDivider title={SLIDE_NAMES.chart} />
      {Measure.options.map((it) => item(it, MEASURE_NAMES[it]))}
    </Menu>
  );
  const tool = (
    icon: 'arrow-up' | 'arrow-down' | 'eye-off' | 'eye-open' | 'trash',
    name: string,
    can: boolean,
    act: () => void,
  ): ReactNode => (
    <Button
      variant="minimal"
      size="small"
      icon={icon}
      aria-label={name}
      title={name}
      disabled={!can}
      onClick={act}
    />
  );
  return (
    <div className="slide-list">
      {!isLocked && slide && (
        <div className="row">
          <PopoverNext placement="bottom-start" arrow={false} content={menu}>
            <Button size="small" icon="plus" text="Add" disabled={slides.length >= MOST_SLIDES} />
          </PopoverNext>
          {tool('arrow-up', 'Move the slide up', at > 0, () => move(at, at - 1))}
          {tool('arrow-down', 'Move the slide down', at < slides.length - 1, () =>
            move(at, at + 1),
          )}
          {tool(
            slide.hidden ? 'eye-open' : 'eye-off',
            slide.hidden ? 'Show the slide' : 'Hide the slide',
            true,
            () => set(slides.with(at, { ...slide, hidden: !slide.hidden }), slide),
          )}
          {tool('trash', 'Remove the slide', slides.length > 1, () =>
            set(slides.toSpliced(at, 1), slides[at + 1] ?? slides[at - 1]),
          )}
          <input
            hidden
            ref={picker}
            type="file"
            accept="image/png,image/jpeg"
            aria-label="Image"
            onChange={({ currentTarget }) => {
              const [file] = currentTarget.files ?? [];
              if (file) void upload?.(file).then((it) => it && add(it));
              currentTarget.value = '';
            }}
          />
        </div>
      )}
      <div
        role="listbox"
        aria-label="Slides"
        aria-activedescendant={`slide-${slide?.id}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {slides.map((it, place) => (
          <Entry
            key={it.id}
            slide={it}
            place={place}
            isOpen={place === at}
            onOpen={onOpen}
            onDropped={(from) => move(from, place)}
          >
            <div aria-hidden>{thumbnail?.(it)}</div>
            {it.title}
            {it.hidden && <span className="muted"> (hidden)</span>}
            {errors.slides?.[place] && <div className="danger">Needs correcting</div>}
          </Entry>
        ))}
      </div>
    </div>
  );
}

interface EntryProps {
  slide: Slide;
  place: number;
  isOpen: boolean;
  onOpen: (id: string) => void;
  onDropped: (from: number) => void;
  children: ReactNode;
}

function Entry({ slide, place, isOpen, onOpen, onDropped, children }: EntryProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [isTarget, setTarget] = useState(false);
  const dropped = useEffectEvent(onDropped);
  useEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const stops = [
      draggable({ element, getInitialData: () => ({ place }) }),
      dropTargetForElements({
        element,
        canDrop: ({ source }) => source.data.place !== place,
        onDragEnter: () => setTarget(true),
        onDragLeave: () => setTarget(false),
        onDrop({ source }) {
          setTarget(false);
          dropped(Number(source.data.place));
        },
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [place]);
  useEffect(() => {
    if (isOpen) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  return (
    <div
      ref={ref}
      id={`slide-${slide.id}`}
      role="option"
      aria-selected={isOpen}
      data-hidden={slide.hidden}
      data-target={isTarget}
      onClick={() => onOpen(slide.id)}
    >
      {children}
    </div>
  );
}
