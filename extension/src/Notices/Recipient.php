<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Context\DerivativeContext;
use MediaWiki\Context\IContextSource;
use MediaWiki\Context\RequestContext;
use MediaWiki\Extension\Footpath\Scores\FigureFormatter;
use MediaWiki\Extension\Footpath\Scores\PageSet;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;
use MediaWiki\User\Options\UserOptionsLookup;
use MediaWiki\User\User;

/** The member for whom a notice is worded, with their language and their rights. */
class Recipient {

	public readonly FigureFormatter $figures;

	public function __construct( public readonly IContextSource $context, private readonly PageSet $pages ) {
		$this->figures = FigureFormatter::in( $context );
	}

	/** For wording a notice within someone else's request. */
	public static function forMail( User $user, UserOptionsLookup $options, PageSet $pages ): self {
		$context = new DerivativeContext( RequestContext::getMain() );
		$context->setUser( $user );
		$context->setLanguage( RequestContext::sanitizeLangCode( $options->getOption( $user, 'language' ) ) );
		$context->setTitle( SpecialPage::getTitleFor( 'MyImpact' ) );
		return new self( $context, $pages );
	}

	/** @return ?Title Null if the page must not be mentioned */
	public function title( int $pageId ): ?Title {
		return $this->pages->title( $this->context->getAuthority(), $pageId );
	}

	public function sees( int $pageId, int $revisionId ): bool {
		return $this->pages->shows( $pageId, $revisionId );
	}

	public function sentence( string $key, Title|string|int|float ...$parameters ): Sentence {
		return new Sentence( $this->context, $key, $parameters );
	}
}
