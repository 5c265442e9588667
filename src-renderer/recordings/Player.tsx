import './player.css';
import { Button, HTMLSelect, NonIdealState } from '@blueprintjs/core';
import type { Replayer } from '@rrweb/replay';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useRef, useState } from 'react';
import type { Recording } from '../../src-shared/recordings/calls.ts';
import { SECOND } from '../../src-shared/time/clock.ts';
import { apiFor } from '../data/calls.ts';
import { NotLoaded } from '../shell/States.tsx';
import { eventsToReplay } from './replay-events.ts';
import type { SafeEvent } from './scrub.ts';
import { stageReplay } from './stage.ts';

export function minutesAndSeconds(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / SECOND));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function playable(parts: { events: string }[]): SafeEvent[] | null {
  try {
    const events = eventsToReplay(parts);
    return events.length > 1 && events.some(({ type }) => type === 2) ? events : null;
  } catch {
    return null;
  }
}

export function Player({ recording: { org_id, id } }: { recording: Recording }): ReactNode {
  const query = useQuery({
    queryKey: ['replay', id],
    queryFn: async () =>
      playable((await apiFor(undefined)('replayRecording', { params: { org_id, id } })).parts),
    // Each fetch is logged as a replay, so nothing but opening it may cause one.
    staleTime: 'static',
    gcTime: 0,
  });
  if (query.data === undefined) return <NotLoaded query={query} what="the recording" />;
  if (query.data === null)
    return (
      <NonIdealState
        icon="error"
        title="This recording cannot be replayed"
        description="It is damaged, or holds no page."
      />
    );
  return <Playback events={query.data} />;
}

function Playback({ events }: { events: SafeEvent[] }): ReactNode {
  const replayer = useRef<Replayer>(null);
  const [{ at, length, isPlaying }, setProgress] = useState({ at: 0, length: 0, isPlaying: true });

  const mount = useCallback(
    (root: HTMLDivElement) => {
      const [staged, clear] = stageReplay(root, events);
      const { totalTime } = staged.getMetaData();
      replayer.current = staged;
      staged.play(0);
      const timer = setInterval(
        () =>
          setProgress({
            at: Math.min(Math.max(staged.getCurrentTime(), 0), totalTime),
            length: totalTime,
            isPlaying: staged.isPlaying(),
          }),
        200,
      );
      return () => {
        clearInterval(timer);
        clear();
      };
    },
    [events],
  );

  function go(to: number, playing: boolean): void {
    replayer.current?.[playing ? 'play' : 'pause'](to);
    setProgress({ at: to, length, isPlaying: playing });
  }

  return (
    <>
      <div className="player-stage" ref={mount} />
      <div className="row player-controls">
        <Button
          icon={isPlaying ? 'pause' : 'play'}
          aria-label={isPlaying ? 'Pause' : 'Play'}
          onClick={() => go(at >= length ? 0 : at, !isPlaying)}
        />
        <input
          className="grow"
          type="range"
          aria-label="Position"
          aria-valuetext={minutesAndSeconds(at)}
          max={length}
          step="any"
          value={at}
          onChange={({ currentTarget }) => go(currentTarget.valueAsNumber, isPlaying)}
        />
        <span className="figure">
          {minutesAndSeconds(at)} / {minutesAndSeconds(length)}
        </span>
        <HTMLSelect
          aria-label="Speed"
          options={[1, 2, 4, 8].map((value) => ({ value, label: `${value}×` }))}
          onChange={({ currentTarget }) =>
            replayer.current?.setConfig({ speed: Number(currentTarget.value) })
          }
        />
      </div>
    </>
  );
}
