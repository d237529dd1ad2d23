# In: a catalogue of terms. Out: the encoder's vector for each of them.
ENCODER_SHARDS = 4


if ENCODER:

    rule fetch_encoder:
        """Download the encoder and convert it, unless this machine has done so before."""
        output:
            f"{RESULTS}/data/encoder.json",
        log:
            f"{LOGS}/fetch_encoder.log",
        localrule: True
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=3200,
            runtime=720,
        params:
            model=lambda wildcards: ENCODER,
            stamp=lambda wildcards: sources.stamp(sorted(Path(ENCODER).expanduser().rglob("*.*"))),
        script:
            "../../scripts/fetch_encoder.py"

    rule encode_shard:
        """Encode a share of a catalogue's terms, apart from those that were encoded before."""
        input:
            catalogue=f"{RESULTS}/{{catalogue}}",
            encoder=rules.fetch_encoder.output[0],
        output:
            temp(f"{RESULTS}/{{catalogue}}.shard-{{shard}}.npy"),
        log:
            f"{LOGS}/encode_shard/{{catalogue}}-{{shard}}.log",
        conda:
            ENVIRONMENT
        threads: 8
        resources:
            mem_mb=growing(2000, 2),
            runtime=growing(30, 0.2),
        params:
            model=lambda wildcards: ENCODER,
            cache=lambda wildcards: f"{DOWNLOADS}/encoded",
            shards=ENCODER_SHARDS,
            code=code("encode_shard"),
        script:
            "../../scripts/encode_shard.py"

    rule encode_terms:
        """Join the shards: a unit vector for each term of a catalogue."""
        input:
            expand(rules.encode_shard.output, shard=range(ENCODER_SHARDS), allow_missing=True),
        output:
            f"{RESULTS}/{{catalogue}}.encoded.npy",
        log:
            f"{LOGS}/encode_terms/{{catalogue}}.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(300, 2),
            runtime=growing(2),
        script:
            "../../scripts/encode_terms.py"
