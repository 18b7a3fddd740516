<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\JsonFields;

/** Who wrote an imported post, and where. Its addresses are web addresses that are safe in wikitext, or empty. */
class Credit {

	private const NAME_BYTES = 120;

	private function __construct(
		public readonly string $source,
		public readonly string $author,
		public readonly string $profile,
		public readonly string $url,
		public readonly string $licence
	) {
	}

	public static function read( string $source, JsonFields $post ): self {
		return new self(
			$source,
			self::line( $post->text( 'author', 4000 ) )
				?: wfMessage( 'footpath-import-nameless' )->inContentLanguage()->text(),
			self::address( $post->text( 'profile', 4000 ) ),
			self::address( $post->text( 'url', 4000 ) ),
			self::line( $post->text( 'licence', 1000 ) )
		);
	}

	public static function fromJson( ?string $json ): ?self {
		return $json === null ? null : new self( ...json_decode( $json ) );
	}

	public function toJson(): string {
		return json_encode( array_values( (array)$this ), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE );
	}

	/** The name also stands in edit summaries and before the > of user names, where these characters have meanings. */
	public static function sourceName( string $name ): string {
		return self::line( preg_replace( '/[][{}|<>:]|\/\*/', ' ', $name ) );
	}

	public function licenceUrl(): string {
		return preg_match( '/^CC (BY(?:-[A-Z]{2})*) (\d\.\d)$/D', $this->licence, $parts )
			? 'https://creativecommons.org/licenses/' . strtolower( $parts[1] ) . "/$parts[2]/"
			: '';
	}

	private static function line( string $text ): string {
		$visible = preg_replace( [ '/[\x{202A}-\x{202E}\x{2066}-\x{2069}]/u', '/[\s\p{Cc}]+/u' ], [ '', ' ' ], $text );
		return trim( mb_strcut( trim( $visible ), 0, self::NAME_BYTES ) );
	}

	private static function address( string $url ): string {
		$escape = static fn ( array $sign ) => sprintf( '%%%02X', ord( $sign[0] ) );
		return preg_match( '~^https?://\w~i', $url )
			? preg_replace_callback( '/[^\w%\/:?#@!$&*+,=.-]|_(?=_)/', $escape, $url )
			: '';
	}
}
