import { Button } from '@blueprintjs/core';
import { useMutation } from '@tanstack/react-query';
import { type ComponentProps, type ReactNode, useRef } from 'react';
import {
  NOT_A_PICTURE,
  PICTURE_BYTES,
  PICTURE_TOO_LARGE,
} from '../../src-shared/pictures/calls.ts';
import { toastError } from '../shell/toasts.ts';
import { Avatar } from './Avatar.tsx';

const TYPES = ['image/png', 'image/jpeg'];
const LONGEST_SIDE = 256;

interface Props extends Omit<ComponentProps<typeof Avatar>, 'size'> {
  /** No bytes removes the picture. */
  save: (bytes: Uint8Array<ArrayBuffer>) => Promise<unknown>;
  disabledBecause?: string | undefined;
}

/** Drawing it anew makes it small, and leaves behind a photo's record of where it was taken. */
async function shrink(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (!TYPES.includes(file.type)) throw new Error(NOT_A_PICTURE);
  if (file.size >= PICTURE_BYTES) throw new Error(PICTURE_TOO_LARGE);
  const image = await createImageBitmap(file).catch(() => Promise.reject(new Error(NOT_A_PICTURE)));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

export function PictureField({ save, disabledBecause, ...avatar }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const { mutate, isPending } = useMutation({
    mutationFn: async (file: File | null) => save(file ? await shrink(file) : new Uint8Array()),
    onError: (error) => toastError('Failed to upload the image', error),
  });
  const disabled = disabledBecause !== undefined;
  return (
    <div className="row picture-field" title={disabledBecause}>
      <Avatar {...avatar} size={56} />
      <input
        hidden
        ref={input}
        type="file"
        accept={TYPES.join()}
        aria-label="Picture"
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) mutate(file);
          currentTarget.value = '';
        }}
      />
      <Button
        icon="media"
        text="Choose a picture…"
        loading={isPending}
        disabled={disabled}
        onClick={() => input.current?.click()}
      />
      {avatar.url && (
        <Button variant="minimal" text="Remove" disabled={disabled} onClick={() => mutate(null)} />
      )}
    </div>
  );
}
