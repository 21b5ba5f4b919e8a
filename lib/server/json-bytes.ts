/** An answer that a worker has already written as JSON in UTF-8. */
export class JsonBytes<Value> {
  declare readonly holds?: Value;

  constructor(readonly bytes: Uint8Array) {}
}
