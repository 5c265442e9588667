/** The package's version, which the build writes in. */
declare const PICKET_VERSION: string;
