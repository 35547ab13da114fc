/** The module, gzipped and in base 64. Inside a script, it needs no server's or bundler's help to be found. */
export declare const packed: string;
